package main

import (
	"context"
	"time"

	"github.com/openshift/library-go/pkg/controller/factory"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type sound struct {
	kube        kubernetes.Interface
	deployments appslisters.DeploymentLister
	secrets     corelisters.SecretLister
}

func (r *sound) sync(ctx context.Context, run factory.SyncContext) error {
	d, err := r.deployments.Deployments("example").Get("server")
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	if _, err := r.secrets.Secrets(d.Namespace).Get("licence"); apierrors.IsNotFound(err) {
		run.Queue().AddAfter(run.QueueKey(), time.Minute)
		return nil
	} else if err != nil {
		return err
	}
	d = d.DeepCopy()
	d.Status.ObservedGeneration = d.Generation
	_, err = r.kube.AppsV1().Deployments(d.Namespace).UpdateStatus(ctx, d, metav1.UpdateOptions{})
	return err
}
