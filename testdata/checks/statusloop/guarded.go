package statusloop

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
)

// PastPause counts unless a label, a setting or an unchanged phase stops it.
type PastPause struct {
	client.Client
	ReadOnly bool
}

func (r *PastPause) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if isPaused(w) || r.ReadOnly || w.Status.Phase == "Retired" {
		return ctrl.Result{}, nil
	}
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "for ever"
}

func (r *PastPause) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func isPaused(obj client.Object) bool {
	if value, ok := obj.GetLabels()["example.com/paused"]; ok {
		return value == "true"
	}
	return false
}

// AfterSteps counts once its steps have nothing left to ask for.
type AfterSteps struct {
	client.Client
	ReadOnly bool
}

func (r *AfterSteps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if result, err := checkGadget(ctx, r.Client, w); err != nil || !result.IsZero() {
		return result, err
	}
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "for ever"
}

func (r *AfterSteps) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func checkGadget(ctx context.Context, c client.Client, w *appv1.Widget) (ctrl.Result, error) {
	g := &appv1.Gadget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), g); err != nil || g.Status.Ready {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// WhileWaiting counts for as long as another object is not ready, as fast as it can.
type WhileWaiting struct {
	client.Client
	ReadOnly bool
}

func (r *WhileWaiting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	if !g.Status.Ready {
		w.Status.Attempts++
	}
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "for ever"
}

func (r *WhileWaiting) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Quiet: OnRepair counts a repair, after which there is nothing to repair.
type OnRepair struct {
	client.Client
	ReadOnly bool
}

func (r *OnRepair) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	if g.Spec.Size != w.Spec.Replicas {
		g.Spec.Size = w.Spec.Replicas
		if err := r.Update(ctx, g); err != nil {
			return ctrl.Result{}, err
		}
		w.Status.Attempts++
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *OnRepair) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Quiet: OnFailure loops only while a call fails, which it does not for an object at rest.
type OnFailure struct {
	client.Client
	ReadOnly bool
}

func (r *OnFailure) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Get(ctx, req.NamespacedName, &appv1.Gadget{})
	if err != nil {
		w.Status.Attempts++
	}
	return ctrl.Result{}, errors.Join(err, r.Status().Update(ctx, w))
}

func (r *OnFailure) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Quiet: a value from outside is not known to be new.
type Random struct {
	client.Client
	ReadOnly bool
}

func (r *Random) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Replicas = rand.Int32()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Random) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Given is passed its object by AsReconciler.
type Given struct{ client.Client }

func (r *Given) Reconcile(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "for ever"
}

func (r *Given) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}
