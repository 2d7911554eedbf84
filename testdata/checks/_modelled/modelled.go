// Package modelled has a bug that only a model shows, since its helper works by reflection.
package modelled

import (
	"context"
	"reflect"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Save calls Update.
func Save(ctx context.Context, c client.Client, object client.Object) error {
	arguments := []reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(object)}
	err, _ := reflect.ValueOf(c).MethodByName("Update").Call(arguments)[0].Interface().(error)
	return err
}

type Reconciler struct{ client.Client }

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, Save(ctx, r.Client, widget)
}
