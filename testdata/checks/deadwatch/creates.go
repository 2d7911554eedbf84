package deadwatch

import (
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
	"example.com/fixtures/deadwatch/filters"
)

// OnlyWatch rejects creates on its one watch, so a restart reconciles nothing.
func (r *Reconciler) OnlyWatch(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{CreateFunc: never})). // want "Widget"
		Complete(r)
}

func never(event.CreateEvent) bool { return false }

var updatesOnly = builder.WithPredicates(filters.IgnoreCreates)

// EachWatch rejects them on both watches, by an option in a variable.
func (r *Reconciler) EachWatch(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, updatesOnly). // want "Widget"
		Watches(&appv1.Gadget{}, sameName(), updatesOnly).
		Complete(r)
}

// EventFilter rejects them for all watches at once.
func (r *Reconciler) EventFilter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}). // want "Widget"
		Watches(&appv1.Gadget{}, sameName()).
		WithEventFilter(filters.IgnoreCreates).
		Complete(r)
}

// WithoutBuilder rejects them on a controller made by controller.New.
func (r *Reconciler) WithoutBuilder(mgr ctrl.Manager) error {
	c, err := controller.New("widget", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind[client.Object](mgr.GetCache(), &appv1.Widget{}, &handler.EnqueueRequestForObject{}, filters.IgnoreCreates)) // want "Widget"
}

// Quiet: only a secondary watch ignores creates.
func (r *Reconciler) SecondaryIgnores(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, sameName(), updatesOnly).
		Complete(r)
}

// Quiet: another watch passes creates.
func (r *Reconciler) SecondaryPasses(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, updatesOnly).
		Watches(&appv1.Gadget{}, sameName()).
		Complete(r)
}

// Quiet: a channel feeds the controller as well.
func (r *Reconciler) FedByChannel(mgr ctrl.Manager, ticks <-chan event.GenericEvent) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, updatesOnly).
		WatchesRawSource(source.Channel(ticks, &handler.EnqueueRequestForObject{})).
		Complete(r)
}

// Quiet: the other half of the Or passes creates.
func (r *Reconciler) Ored(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Or[client.Object](filters.IgnoreCreates, predicate.GenerationChangedPredicate{})).
		Complete(r)
}

// Quiet: some creates pass.
func (r *Reconciler) SomeCreates(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
			if e.Object.GetNamespace() == metav1.NamespaceSystem {
				return false
			}
			return true
		}}).
		Complete(r)
}
