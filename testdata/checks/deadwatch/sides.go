package deadwatch

import (
	"maps"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/deadwatch/filters"
)

// BothNew compares the new object with itself.
func (r *Reconciler) BothNew(mgr ctrl.Manager) error {
	changed := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before := e.ObjectNew.(*corev1.Secret)
		after := e.ObjectNew.(*corev1.Secret) // want "."
		return !reflect.DeepEqual(before.Data, after.Data)
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, sameName(), builder.WithPredicates(changed)).
		Complete(r)
}

// BothOld takes such a predicate from another package.
func (r *Reconciler) BothOld(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, sameName(), builder.WithPredicates(filters.PhaseChanged{})).
		Complete(r)
}

// BothNewByGetter needs no assertion for it.
func (r *Reconciler) BothNewByGetter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Node{}, sameName(), builder.WithPredicates(predicate.Funcs{UpdateFunc: labelsDiffer})).
		Complete(r)
}

func labelsDiffer(e event.UpdateEvent) bool {
	before := e.ObjectNew.GetLabels()
	after := e.ObjectNew.GetLabels() // want "."
	return !maps.Equal(before, after)
}

// BothOldTyped is the typed form.
func (r *Reconciler) BothOldTyped(mgr ctrl.Manager) error {
	changed := predicate.TypedFuncs[*appv1.Gadget]{UpdateFunc: func(e event.TypedUpdateEvent[*appv1.Gadget]) bool {
		before := e.ObjectOld
		after := e.ObjectOld // want "."
		return before.Status.Ready != after.Status.Ready
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WatchesRawSource(source.Kind(mgr.GetCache(), &appv1.Gadget{}, &handler.TypedEnqueueRequestForObject[*appv1.Gadget]{}, changed)).
		Complete(r)
}

// Quiet: one object comes from each side.
func (r *Reconciler) EachSide(mgr ctrl.Manager) error {
	changed := filters.Changed(func(before, after *appv1.Gadget) bool { return before.Status.Ready != after.Status.Ready })
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, sameName(), builder.WithPredicates(changed)).
		Complete(r)
}

// Quiet: the new side is taken twice, to compare two of its fields.
func (r *Reconciler) TwoFieldsOfOneSide(mgr ctrl.Manager) error {
	settled := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		generation := e.ObjectNew.(*appsv1.Deployment).Generation
		observed := e.ObjectNew.(*appsv1.Deployment).Status.ObservedGeneration
		return generation == observed
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appsv1.Deployment{}, sameName(), builder.WithPredicates(settled)).
		Complete(r)
}

// Quiet: the new side is taken twice, to compare two keys of one map.
func (r *Reconciler) TwoKeysOfOneSide(mgr ctrl.Manager) error {
	pending := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		wanted := e.ObjectNew.GetAnnotations()["example.com/wanted"]
		applied := e.ObjectNew.GetAnnotations()["example.com/applied"]
		return wanted != applied
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Node{}, sameName(), builder.WithPredicates(pending)).
		Complete(r)
}
