package main

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	pkgreconciler "knative.dev/pkg/reconciler"
)

type faulty struct {
	kube    kubernetes.Interface
	secrets corelisters.SecretLister
}

func (r *faulty) ReconcileKind(ctx context.Context, d *appsv1.Deployment) pkgreconciler.Event {
	if _, err := r.secrets.Secrets(d.Namespace).Get(d.Name); apierrors.IsNotFound(err) { // want "notfoundrequeue:"
		return nil
	} else if err != nil {
		return err
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: d.Name}}
	if _, err := r.kube.CoreV1().Services(d.Namespace).Create(ctx, service, metav1.CreateOptions{}); err != nil && !apierrors.IsAlreadyExists(err) {
		return nil // want "droppedrequeue:"
	}
	if err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "unboundedwait:"
		service, err := r.kube.CoreV1().Services(d.Namespace).Get(ctx, d.Name, metav1.GetOptions{})
		return err == nil && service.Spec.ClusterIP != "", err
	}); err != nil {
		return err
	}
	d.Labels["example.com/seen"] = "true"
	d.Status.ObservedGeneration = d.Generation
	return nil
}
