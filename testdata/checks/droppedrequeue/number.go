package droppedrequeue

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
)

const (
	pollSeconds  = 30
	pollInterval = 30 * time.Second
)

// BareNumber gives delays that are nanoseconds.
type BareNumber struct{ client.Client }

func (r *BareNumber) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	switch w.Status.Phase {
	case "Literal":
		return ctrl.Result{RequeueAfter: 10}, nil // want "."
	case "One":
		return ctrl.Result{RequeueAfter: 1}, nil // want "."
	case "Constant":
		return ctrl.Result{RequeueAfter: pollSeconds}, nil // want "."
	case "Product":
		return reconcile.Result{RequeueAfter: 5 * 60}, nil // want "."
	case "Conversion":
		return ctrl.Result{RequeueAfter: time.Duration(pollSeconds)}, nil // want "."
	case "Helper":
		return r.wait()
	}
	return ctrl.Result{}, nil
}

func (r *BareNumber) wait() (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: 15}, nil // want "."
}

func (r *BareNumber) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("barenumber").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: every delay of WithUnit has a unit, or is none.
type WithUnit struct {
	client.Client
	Interval time.Duration
}

func (r *WithUnit) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	switch w.Status.Phase {
	case "Constant":
		return ctrl.Result{RequeueAfter: pollInterval}, nil
	case "Product":
		return ctrl.Result{RequeueAfter: pollSeconds * time.Second}, nil
	case "Conversion":
		return ctrl.Result{RequeueAfter: time.Duration(w.Status.Attempts) * time.Second}, nil
	case "Field":
		return ctrl.Result{RequeueAfter: r.Interval}, nil
	case "AtOnce":
		// The way to spell Requeue since it was deprecated.
		return ctrl.Result{RequeueAfter: time.Nanosecond}, nil
	case "Helper":
		return afterSeconds(10), nil
	}
	return ctrl.Result{RequeueAfter: 0}, nil
}

func (r *WithUnit) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("withunit").
		For(&appv1.Widget{}).
		Complete(r)
}

func afterSeconds(n time.Duration) ctrl.Result {
	return ctrl.Result{RequeueAfter: n * time.Second}
}
