// Package statuspredicate gives its predicates to the three-argument Watch.
package statuspredicate

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/cr010/api/v1"
)

func running() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.(*appv1.Widget).Status.Phase == "Running" // want "Widget"
	}}
}

// Running passes updates only in one phase.
type Running struct{ client.Client }

func (r *Running) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("running", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(&source.Kind{Type: &appv1.Widget{}}, &handler.EnqueueRequestForObject{}, predicate.Or(predicate.GenerationChangedPredicate{}, running()))
}

func (r *Running) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func unfinished(obj client.Object) bool {
	return obj.(*appv1.Widget).Status.Phase != "Finished"
}

// Unfinished is quiet: an empty status passes.
type Unfinished struct{ client.Client }

func (r *Unfinished) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("unfinished", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(&source.Kind{Type: &appv1.Widget{}}, &handler.EnqueueRequestForObject{}, predicate.NewPredicateFuncs(unfinished))
}

func (r *Unfinished) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
