package main

import (
	"context"
	"time"

	"github.com/openshift/library-go/pkg/controller/factory"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type faulty struct {
	kube        kubernetes.Interface
	deployments appslisters.DeploymentLister
	secrets     corelisters.SecretLister
}

func (r *faulty) sync(ctx context.Context, _ factory.SyncContext) error {
	d, err := r.deployments.Deployments("example").Get("server")
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	if _, err := r.secrets.Secrets(d.Namespace).Get("licence"); apierrors.IsNotFound(err) { // want "notfoundrequeue:"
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
	d.Status.ObservedGeneration++ // want "cachemutation:"
	_, err = r.kube.AppsV1().Deployments(d.Namespace).UpdateStatus(ctx, d, metav1.UpdateOptions{})
	return err
}
