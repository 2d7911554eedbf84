// Package controller publishes Services once their certificate exists.
package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/internal/store"
)

// Reconciler reconciles Services.
type Reconciler struct {
	Client client.Client
}

// Reconcile publishes one Service.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	service := &corev1.Service{}
	if err := r.Client.Get(ctx, req.NamespacedName, service); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	certificate, err := store.Certificate(ctx, r.Client, service)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pods, err := store.CountPods(ctx, r.Client, service.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := store.Publish(ctx, r.Client, service, certificate.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, store.RecordPods(ctx, r.Client, req.NamespacedName, pods)
}
