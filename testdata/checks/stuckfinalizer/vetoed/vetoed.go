// Package vetoed has a webhook that keeps a Gadget while Widgets use it.
package vetoed

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

const finalizer = "apps.example.com/clean-up"

// Validator admits changes to Gadgets.
type Validator struct{ client.Client }

func (v Validator) ValidateDelete(ctx context.Context, g *v1.Gadget) error {
	var widgets v1.WidgetList
	if err := v.List(ctx, &widgets, client.InNamespace(g.Namespace)); err != nil || len(widgets.Items) == 0 {
		return err
	}
	return errors.New("in use")
}

// User relies on the Gadget outliving the Widget.
type User struct{ client.Client }

func (r *User) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	other := &v1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, other); err != nil {
		return ctrl.Result{}, err
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupUser(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&User{Client: mgr.GetClient()})
}
