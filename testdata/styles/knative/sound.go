package main

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"knative.dev/pkg/controller"
	pkgreconciler "knative.dev/pkg/reconciler"
)

type sound struct {
	kube    kubernetes.Interface
	secrets corelisters.SecretLister
}

func (r *sound) ReconcileKind(_ context.Context, d *appsv1.Deployment) pkgreconciler.Event {
	if _, err := r.secrets.Secrets(d.Namespace).Get(d.Name); apierrors.IsNotFound(err) {
		return controller.NewRequeueAfter(time.Minute)
	} else if err != nil {
		return err
	}
	d.Status.ObservedGeneration = d.Generation
	return nil
}
