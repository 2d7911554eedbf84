// Package quiet reads the status in filters that shut no new object out.
package quiet

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

func markRunning(ctx context.Context, r client.Client, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Running"
	widget.Status.Ready = true
	widget.Status.ObservedGeneration = widget.Generation
	widget.Status.LastOperation = &appv1.Operation{Type: "Reconcile", State: "Succeeded"}
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Available", Status: metav1.ConditionTrue, Reason: "Running"})
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// OtherBranch lets the same event through for an empty status.
type OtherBranch struct{ client.Client }

func (r *OtherBranch) SetupWithManager(mgr ctrl.Manager) error {
	annotated := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetAnnotations()["apps.example.com/operation"] == "reconcile"
	}}
	finished := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		last := e.ObjectNew.(*appv1.Widget).Status.LastOperation
		return last != nil && last.State == "Succeeded"
	}}
	neverReconciled := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.(*appv1.Widget).Status.LastOperation == nil
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.And(annotated, predicate.Or(finished, neverReconciled)))).
		Complete(r)
}

func (r *OtherBranch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// EmptyPhase lists the empty phase among those that pass.
type EmptyPhase struct{ client.Client }

func (r *EmptyPhase) SetupWithManager(mgr ctrl.Manager) error {
	active := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		switch obj.(*appv1.Widget).Status.Phase {
		case "", "Running":
			return true
		}
		return false
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(active)).
		Complete(r)
}

func (r *EmptyPhase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// NotFinished rejects only a final phase.
type NotFinished struct{ client.Client }

func (r *NotFinished) SetupWithManager(mgr ctrl.Manager) error {
	finished := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.(*appv1.Widget).Status.Phase == "Finished"
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Not(finished))).
		Complete(r)
}

func (r *NotFinished) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// OldAgainstNew only compares the old status with the new.
type OldAgainstNew struct{ client.Client }

func (r *OldAgainstNew) SetupWithManager(mgr ctrl.Manager) error {
	changed := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, after := e.ObjectOld.(*appv1.Widget), e.ObjectNew.(*appv1.Widget)
		return before.Status.Phase != after.Status.Phase
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(changed)).
		Complete(r)
}

func (r *OldAgainstNew) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// DeepEqual compares the two statuses whole.
type DeepEqual struct{ client.Client }

func (r *DeepEqual) SetupWithManager(mgr ctrl.Manager) error {
	changed := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, after := e.ObjectOld.(*appv1.Widget), e.ObjectNew.(*appv1.Widget)
		return !reflect.DeepEqual(before.Status, after.Status)
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Or(predicate.GenerationChangedPredicate{}, changed))).
		Complete(r)
}

func (r *DeepEqual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Behind passes objects whose status lags, as an empty one does.
type Behind struct{ client.Client }

func (r *Behind) SetupWithManager(mgr ctrl.Manager) error {
	behind := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		widget := e.ObjectNew.(*appv1.Widget)
		return widget.Status.ObservedGeneration != widget.Generation
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(behind)).
		Complete(r)
}

func (r *Behind) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Secondary filters a secondary watch.
type Secondary struct{ client.Client }

func (r *Secondary) SetupWithManager(mgr ctrl.Manager) error {
	ready := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.(*appv1.Gadget).Status.Ready
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}, builder.WithPredicates(ready)).
		Complete(r)
}

func (r *Secondary) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Generation has a plain generation filter.
type Generation struct{ client.Client }

func (r *Generation) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *Generation) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// UnknownBranch may let the event through in a predicate that is not known.
type UnknownBranch struct{ client.Client }

func (r *UnknownBranch) SetupWithManager(mgr ctrl.Manager) error {
	ready := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.(*appv1.Widget).Status.Ready
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Or(ready, Extra))).
		Complete(r)
}

func (r *UnknownBranch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Extra is set by the importer.
var Extra predicate.Predicate

// OthersStatus waits for a status that another controller writes.
type OthersStatus struct{ client.Client }

func (r *OthersStatus) SetupWithManager(mgr ctrl.Manager) error {
	ready := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.(*appv1.Widget).Status.Ready
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(ready)).
		Complete(r)
}

func (r *OthersStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name},
	}))
}
