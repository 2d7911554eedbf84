// Package fixed holds the faults that opvet can mend.
package fixed

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"

	appv1 "example.com/fixtures/api/v1"
)

// Plain has one call that sets the owner.
type Plain struct{ client.Client }

func (r *Plain) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Note{}). // want "plain owner"
		Complete(r)
}

func (r *Plain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if err := controllerutil.SetOwnerReference(w, note, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, note))
}

// Relabelled takes both objects from the new side.
func Relabelled(e event.UpdateEvent) bool {
	before := e.ObjectNew.GetLabels()
	after := e.ObjectNew.GetLabels() // want "ObjectNew"
	return !maps.Equal(before, after)
}

// Respecified takes both from the old one.
func Respecified(e event.UpdateEvent) bool {
	return e.ObjectOld.GetGeneration() != e.ObjectOld.GetGeneration() // want "ObjectOld"
}

// Newer gets no fix, since the order of its operands matters.
func Newer(e event.UpdateEvent) bool {
	return e.ObjectNew.GetGeneration() > e.ObjectNew.GetGeneration() // want "ObjectNew"
}
