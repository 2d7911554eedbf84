package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	appsv1ac "k8s.io/client-go/applyconfigurations/apps/v1"
	batchv1ac "k8s.io/client-go/applyconfigurations/batch/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type faulty struct{ client.Client }

func (r *faulty) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Apply(ctx, corev1ac.Service(d.Name, d.Namespace), owner); err != nil {
		return ctrl.Result{}, nil // want "droppedrequeue:"
	}
	if err := r.Apply(ctx, batchv1ac.Job(d.Name, d.Namespace), owner); err != nil { // want "missingrbac:"
		return ctrl.Result{}, err
	}
	ready := appsv1ac.Deployment(d.Name, d.Namespace).WithStatus(appsv1ac.DeploymentStatus().WithReplicas(1))
	return ctrl.Result{}, r.Apply(ctx, ready, owner) // want "lostwrite:"
}

type counting struct{ client.Client }

func (r *counting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d.ManagedFields = nil
	d.Status.ObservedGeneration++
	return ctrl.Result{}, r.Status().Patch(ctx, d, client.Apply, owner) // want "statusloop:"
}
