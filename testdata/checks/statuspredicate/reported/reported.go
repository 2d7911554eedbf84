// Package reported filters out Widgets that have no status yet.
package reported

import (
	"context"
	"os"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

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

// Funcs passes updates only in one phase. That creates pass is no excuse.
type Funcs struct{ client.Client }

func (r *Funcs) SetupWithManager(mgr ctrl.Manager) error {
	running := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		widget := e.ObjectNew.(*appv1.Widget)
		return widget.Status.Phase == "Running" // want "Widget"
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(running)).
		Complete(r)
}

func (r *Funcs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// ObjectFilter tests every event with NewPredicateFuncs.
type ObjectFilter struct{ client.Client }

func (r *ObjectFilter) SetupWithManager(mgr ctrl.Manager) error {
	ready := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		widget, ok := obj.(*appv1.Widget)
		if !ok {
			return false
		}
		return widget.Status.Ready // want "Widget"
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(ready)).
		Complete(r)
}

func (r *ObjectFilter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// CreateEvent rejects the create event of a new object.
type CreateEvent struct{ client.Client }

func (r *CreateEvent) SetupWithManager(mgr ctrl.Manager) error {
	seen := predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
		widget := e.Object.(*appv1.Widget)
		return len(widget.Status.Conditions) > 0 // want "Widget"
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(seen)).
		Complete(r)
}

func (r *CreateEvent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// EventFilter applies the filter through WithEventFilter.
type EventFilter struct{ client.Client }

func (r *EventFilter) SetupWithManager(mgr ctrl.Manager) error {
	observed := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		widget := e.ObjectNew.(*appv1.Widget)
		return widget.Status.ObservedGeneration > 0 // want "Widget"
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(observed).
		Complete(r)
}

func (r *EventFilter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Negated turns a test for an empty status round with Not.
type Negated struct{ client.Client }

func (r *Negated) SetupWithManager(mgr ctrl.Manager) error {
	fresh := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.(*appv1.Widget).Status.Phase == "" // want "Widget"
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Not(fresh))).
		Complete(r)
}

func (r *Negated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Composed lets an annotation wake only objects that were reconciled before. That a spec change passes is no excuse.
type Composed struct{ client.Client }

func (r *Composed) SetupWithManager(mgr ctrl.Manager) error {
	annotated := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetAnnotations()["apps.example.com/operation"] == "reconcile"
	}}
	finished := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		widget := e.ObjectNew.(*appv1.Widget)
		if widget.Status.LastOperation == nil { // want "Widget"
			return false
		}
		return true
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Or(predicate.GenerationChangedPredicate{}, predicate.And(annotated, finished)))).
		Complete(r)
}

func (r *Composed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Listed gives two predicates, which must both pass.
type Listed struct{ client.Client }

func (r *Listed) SetupWithManager(mgr ctrl.Manager) error {
	started := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		widget := e.ObjectNew.(*appv1.Widget)
		return widget.Status.Phase != "" // want "Widget"
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.AnnotationChangedPredicate{}, started)).
		Complete(r)
}

func (r *Listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Setting shuts new objects out under one value of a setting.
type Setting struct{ client.Client }

func (r *Setting) SetupWithManager(mgr ctrl.Manager) error {
	eager := os.Getenv("Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error)_EAGERLY") == "true"
	filter := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		if eager {
			return true
		}
		widget := e.ObjectNew.(*appv1.Widget)
		return widget.Status.Ready // want "Widget"
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(filter)).
		Complete(r)
}

func (r *Setting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Condition asks the meta package about a condition.
type Condition struct{ client.Client }

func (r *Condition) SetupWithManager(mgr ctrl.Manager) error {
	available := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		widget := e.ObjectNew.(*appv1.Widget)
		return meta.IsStatusConditionTrue(widget.Status.Conditions, "Available") // want "Widget"
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(available)).
		Complete(r)
}

func (r *Condition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// MethodValue gives a method, which calls a helper.
type MethodValue struct{ client.Client }

func (r *MethodValue) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: r.shouldUpdate})).
		Complete(r)
}

func (r *MethodValue) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

func (r *MethodValue) shouldUpdate(e event.UpdateEvent) bool {
	widget, ok := e.ObjectNew.(*appv1.Widget)
	return ok && hasSucceeded(widget)
}

func hasSucceeded(widget *appv1.Widget) bool {
	return widget.Status.LastOperation != nil && widget.Status.LastOperation.State == "Succeeded" // want "Widget"
}

type readyOnly struct{ predicate.Funcs }

func (readyOnly) Update(e event.UpdateEvent) bool {
	return e.ObjectNew.(*appv1.Widget).Status.Ready // want "Widget"
}

// OwnType gives a type that implements Predicate.
type OwnType struct{ client.Client }

func (r *OwnType) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(readyOnly{})).
		Complete(r)
}

func (r *OwnType) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

// Typed uses controller.New and a typed predicate.
type Typed struct{ client.Client }

func (r *Typed) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("typed", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	running := predicate.TypedFuncs[*appv1.Widget]{UpdateFunc: func(e event.TypedUpdateEvent[*appv1.Widget]) bool {
		return e.ObjectNew.Status.Phase == "Running" // want "Widget"
	}}
	return c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{}, running))
}

func (r *Typed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}

func where[T client.Object](test func(T) bool) predicate.Predicate {
	return predicate.NewPredicateFuncs(func(obj client.Object) bool {
		typed, ok := obj.(T)
		return ok && test(typed)
	})
}

// Generic builds its filter with a generic helper.
type Generic struct{ client.Client }

func (r *Generic) SetupWithManager(mgr ctrl.Manager) error {
	ready := where(func(widget *appv1.Widget) bool {
		return widget.Status.Ready // want "Widget"
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(ready)).
		Complete(r)
}

func (r *Generic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return markRunning(ctx, r.Client, req)
}
