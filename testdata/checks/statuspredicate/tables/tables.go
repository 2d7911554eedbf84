// Package tables tests the status by way of lists, tables and stock predicates.
package tables

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Listed passes only the phases of a list.
type Listed struct{ client.Client }

func (r *Listed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			return slices.Contains([]string{"Ready", "Failed"}, e.ObjectNew.(*appv1.Widget).Status.Phase) // want "has no status yet"
		}})).
		Complete(r)
}

func (r *Listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// AfterStock calls a stock predicate first.
type AfterStock struct{ client.Client }

func (r *AfterStock) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			return predicate.GenerationChangedPredicate{}.Update(e) && e.ObjectNew.(*appv1.Widget).Status.Phase == "Ready" // want "has no status yet"
		}})).
		Complete(r)
}

func (r *AfterStock) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: ListsEmpty has the empty phase in its list.
type ListsEmpty struct{ client.Client }

func (r *ListsEmpty) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			return slices.Contains([]string{"", "Pending"}, e.ObjectNew.(*appv1.Widget).Status.Phase)
		}})).
		Complete(r)
}

func (r *ListsEmpty) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: Table looks the phase up in a package-level table.
type Table struct{ client.Client }

func (r *Table) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { return !final[e.ObjectNew.(*appv1.Widget).Status.Phase] }})).
		Complete(r)
}

func (r *Table) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

var final = map[string]bool{"Ready": true, "Failed": true}

// Quiet: Finisher has nothing to do until another controller has admitted the object.
type Finisher struct{ client.Client }

func (r *Finisher) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.NewPredicateFuncs(func(o client.Object) bool {
			return meta.IsStatusConditionTrue(o.(*appv1.Widget).Status.Conditions, "Admitted")
		}))).
		Complete(r)
}

func (r *Finisher) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !meta.IsStatusConditionTrue(w.Status.Conditions, "Admitted") {
		return ctrl.Result{}, nil
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Finished", Status: metav1.ConditionTrue})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
