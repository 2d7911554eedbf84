package droppedrequeue

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Shadowed logs the inner error and returns the outer one.
type Shadowed struct{ client.Client }

func (r *Shadowed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Shadowed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	err := r.Get(ctx, req.NamespacedName, w)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	if err := r.Status().Update(ctx, w); err != nil { // want "Update of Widget"
		ctrl.LoggerFrom(ctx).Error(err, "saving")
	}
	return ctrl.Result{}, err
}

// DeferredToLocal assigns the error of its deferred write to a variable that has already been returned.
type DeferredToLocal struct{ client.Client }

func (r *DeferredToLocal) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeferredToLocal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var err error
	defer func() {
		if err = r.Status().Update(ctx, w); err != nil { // want "Update of Widget"
			ctrl.LoggerFrom(ctx).Error(err, "saving")
		}
	}()
	w.Status.Ready = true
	return ctrl.Result{}, err
}

// Quiet: DeferredToResult assigns it to its result.
type DeferredToResult struct{ client.Client }

func (r *DeferredToResult) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeferredToResult) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() { err = errors.Join(err, r.Status().Update(ctx, w)) }()
	w.Status.Ready = true
	return ctrl.Result{}, nil
}

// Quiet: DeferredOnFailure writes only when it returns an error anyway.
type DeferredOnFailure struct{ client.Client }

func (r *DeferredOnFailure) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeferredOnFailure) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, failure error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if failure == nil {
			return
		}
		w.Status.Message = failure.Error()
		if err := r.Status().Update(ctx, w); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "saving")
		}
	}()
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}))
}

// Quiet: Waived says that it does not care.
type Waived struct{ client.Client }

func (r *Waived) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Waived) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	_ = r.Status().Update(ctx, w)
	return ctrl.Result{}, nil
}

// SometimesRequeues discards a delay, and asks for one of its own only while it is paused.
type SometimesRequeues struct{ client.Client }

func (r *SometimesRequeues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *SometimesRequeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := untilReady(w); err != nil { // want "untilReady"
		return ctrl.Result{}, err
	}
	if w.Spec.Paused {
		return ctrl.Result{RequeueAfter: time.Hour}, nil
	}
	return ctrl.Result{}, nil
}

func untilReady(w *appv1.Widget) (*ctrl.Result, error) {
	if w.Spec.Image == "" {
		return nil, errors.New("no image")
	}
	if !w.Status.Ready {
		return &ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return nil, nil
}

// PassesNumber gives a helper a delay with no unit.
type PassesNumber struct{ client.Client }

func (r *PassesNumber) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *PassesNumber) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		return later(time.Minute), nil
	}
	return later(30), nil // want "30 nanoseconds"
}

func later(delay time.Duration) ctrl.Result { return ctrl.Result{RequeueAfter: delay} }

// Quiet: the helpers of ImpossibleErrors give no error at all, or only one that a cache does not return.
type ImpossibleErrors struct{ client.Client }

func (r *ImpossibleErrors) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *ImpossibleErrors) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := label(w); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	if _, err := r.hasNote(ctx, req); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	return ctrl.Result{}, r.Update(ctx, w)
}

func label(w *appv1.Widget) error {
	w.Labels = map[string]string{"app": w.Name}
	return nil
}

func (r *ImpossibleErrors) hasNote(ctx context.Context, req ctrl.Request) (bool, error) {
	err := r.Get(ctx, req.NamespacedName, &appv1.Note{})
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}
