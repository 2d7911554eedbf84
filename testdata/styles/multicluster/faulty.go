package main

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	mcmanager "sigs.k8s.io/multicluster-runtime/pkg/manager"
	mcreconcile "sigs.k8s.io/multicluster-runtime/pkg/reconcile"
)

type faulty struct{ mcmanager.Manager }

func (r *faulty) Reconcile(ctx context.Context, req mcreconcile.Request) (ctrl.Result, error) {
	cluster, err := r.GetCluster(ctx, req.ClusterName)
	if err != nil {
		return ctrl.Result{}, err
	}
	c, d := cluster.GetClient(), &appsv1.Deployment{}
	if err := c.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(d), &corev1.ServiceAccount{}); err != nil { // want "notfoundrequeue:"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name}}
	if err := c.Create(ctx, service); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, nil // want "droppedrequeue:"
	}
	if err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "unboundedwait:"
		err := c.Get(ctx, client.ObjectKeyFromObject(d), service)
		return service.Spec.ClusterIP != "", client.IgnoreNotFound(err)
	}); err != nil {
		return ctrl.Result{}, err
	}
	d.Status.ObservedGeneration++
	return ctrl.Result{}, c.Status().Update(ctx, d) // want "statusloop:"
}

type filtered struct{ mcmanager.Manager }

func (r *filtered) Reconcile(ctx context.Context, req mcreconcile.Request) (ctrl.Result, error) {
	cluster, err := r.GetCluster(ctx, req.ClusterName)
	if err != nil {
		return ctrl.Result{}, err
	}
	c, settings := cluster.GetClient(), &corev1.ConfigMap{}
	if err := c.Get(ctx, req.NamespacedName, settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if settings.Data["mode"] == "" {
		return ctrl.Result{}, nil
	}
	d := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(settings), d); err != nil {
		return ctrl.Result{}, err
	}
	d.Status.Replicas = 1
	return ctrl.Result{}, c.Update(ctx, d) // want "lostwrite:"
}
