package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// trusting forgets that the object which it is given is as the server had it.
type trusting struct{ client.Client }

func (r *trusting) Reconcile(ctx context.Context, d *appsv1.Deployment) (ctrl.Result, error) {
	d.Labels["example.com/seen"] = "true"                  // want "nilmap:"
	controllerutil.AddFinalizer(d, "example.com/clinging") // want "stuckfinalizer:"
	return ctrl.Result{}, r.Update(ctx, d)
}
