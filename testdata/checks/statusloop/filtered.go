package statusloop

import (
	"context"
	"reflect"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statusloop/status"
)

// Filtered writes a new value each time. Each of its set-up functions drops that update.
type Filtered struct{ client.Client }

func (r *Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Attempts++
	status.Touch(&w.Status)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: the stock generation filter.
func (r *Filtered) Stock(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

// Quiet: neither half of the event filter passes a status update.
func (r *Filtered) EventFilter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})).
		Complete(r)
}

// Quiet: a hand-written filter, which looks at a part of the status that stays as it is.
func (r *Filtered) HandWritten(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			before, after := e.ObjectOld.(*appv1.Widget), e.ObjectNew.(*appv1.Widget)
			return !reflect.DeepEqual(before.Spec, after.Spec) || before.Status.Phase != after.Status.Phase
		}}).
		Complete(r)
}

// Quiet: the filter cannot be resolved.
func (r *Filtered) Unknown(mgr ctrl.Manager, filter predicate.Predicate) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(filter).
		Complete(r)
}

// Quiet: a status update passes only for an object that someone has marked.
func (r *Filtered) OrMarked(mgr ctrl.Manager) error {
	marked := predicate.NewPredicateFuncs(func(obj client.Object) bool { return obj.GetAnnotations()["example.com/reconcile"] == "now" })
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, marked)).
		Complete(r)
}
