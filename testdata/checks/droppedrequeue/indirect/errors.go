package indirect

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	appv1 "example.com/fixtures/api/v1"
)

// OnlyJob logs the failures of the one thing that it is there for.
type OnlyJob struct{ client.Client }

func (r *OnlyJob) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *OnlyJob) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, n := range w.Spec.Options {
		if err := r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: n}}); client.IgnoreAlreadyExists(err) != nil { // want "not tried again"
			log.FromContext(ctx).Error(err, "Failed")
			continue
		}
	}
	return ctrl.Result{}, nil
}

// AfterRetry drops the error of a retry.
type AfterRetry struct{ client.Client }

func (r *AfterRetry) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *AfterRetry) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := r.Get(ctx, req.NamespacedName, w); err != nil {
			return err
		}
		return r.Update(ctx, w)
	}); err != nil {
		log.FromContext(ctx).Error(err, "Failed")
		return ctrl.Result{}, nil // want "not tried again"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Reworded drops the error that stands for the request's.
type Reworded struct{ client.Client }

func (r *Reworded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Reworded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.ensure(ctx); err != nil {
		log.FromContext(ctx).Error(err, "Giving up")
		return ctrl.Result{}, nil // want "not tried again"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Reworded) ensure(ctx context.Context) error {
	if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil {
		return errors.New("could not create")
	}
	return nil
}

// DeferredStatus only logs the failure of its deferred status write.
type DeferredStatus struct{ client.Client }

func (r *DeferredStatus) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeferredStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if err := r.Status().Update(ctx, w); err != nil { // want "not tried again"
			log.FromContext(ctx).Error(err, "Could not save the status")
		}
	}()
	w.Status.Ready = true
	return ctrl.Result{}, nil
}

// Quiet: GivesUp says as best it can why it stops.
type GivesUp struct{ client.Client }

func (r *GivesUp) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *GivesUp) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := time.ParseDuration(w.Spec.Options["period"]); err != nil {
		w.Status.Message = err.Error()
		if err := r.Status().Update(ctx, w); err != nil {
			log.FromContext(ctx).Error(err, "Could not save the status")
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// Quiet: LastExtra ends with best-effort work.
type LastExtra struct{ client.Client }

func (r *LastExtra) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *LastExtra) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Delete(ctx, &corev1.ConfigMap{}); err != nil {
		log.FromContext(ctx).Error(err, "Could not tidy up")
	}
	return ctrl.Result{}, nil
}

// Quiet: DeferredWaived says that it does not care.
type DeferredWaived struct{ client.Client }

func (r *DeferredWaived) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeferredWaived) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() { _ = r.Status().Update(ctx, w) }()
	w.Status.Ready = true
	return ctrl.Result{}, nil
}

// Quiet: DeferredExtra tidies up as best it can.
type DeferredExtra struct{ client.Client }

func (r *DeferredExtra) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeferredExtra) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if err := r.Delete(ctx, &corev1.ConfigMap{}); err != nil {
			log.FromContext(ctx).Error(err, "Could not tidy up")
		}
	}()
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: DeferredFiltered returns what a library leaves of the error.
type DeferredFiltered struct{ client.Client }

func (r *DeferredFiltered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeferredFiltered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return r.run(ctx, w)
}

func (r *DeferredFiltered) run(ctx context.Context, w *appv1.Widget) (_ ctrl.Result, result error) {
	defer func() {
		if err := kerrors.FilterOut(r.Status().Update(ctx, w), apierrors.IsNotFound); err != nil {
			result = err
		}
	}()
	w.Status.Ready = true
	return ctrl.Result{}, nil
}
