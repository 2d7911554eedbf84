package main

import (
	"context"
	"time"

	"github.com/awslabs/operatorpkg/reconciler"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type faulty struct{ client.Client }

func (r *faulty) Reconcile(ctx context.Context, req ctrl.Request) (reconciler.Result, error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return reconciler.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKeyFromObject(d), &corev1.ServiceAccount{}); err != nil { // want "notfoundrequeue:"
		return reconciler.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name}}
	if err := r.Create(ctx, service); client.IgnoreAlreadyExists(err) != nil {
		return reconciler.Result{}, nil // want "droppedrequeue:"
	}
	if err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "unboundedwait:"
		err := r.Get(ctx, client.ObjectKeyFromObject(d), service)
		return service.Spec.ClusterIP != "", client.IgnoreNotFound(err)
	}); err != nil {
		return reconciler.Result{}, err
	}
	d.Status.ObservedGeneration++
	return reconciler.Result{}, r.Status().Update(ctx, d) // want "statusloop:"
}

type filtered struct{ client.Client }

func (r *filtered) Reconcile(ctx context.Context, req ctrl.Request) (reconciler.Result, error) {
	settings := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, settings); err != nil {
		return reconciler.Result{}, client.IgnoreNotFound(err)
	}
	if settings.Data["mode"] == "" {
		return reconciler.Result{}, nil
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(settings), d); err != nil {
		return reconciler.Result{}, err
	}
	d.Status.Replicas = 1
	return reconciler.Result{}, r.Update(ctx, d) // want "lostwrite:"
}
