package main

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type sound struct {
	kube        kubernetes.Interface
	deployments appslisters.DeploymentLister
	secrets     corelisters.SecretLister
	worker      *worker
}

func (r *sound) sync(ctx context.Context, key cache.ObjectName) error {
	d, err := r.deployments.Deployments(key.Namespace).Get(key.Name)
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	if _, err := r.secrets.Secrets(d.Namespace).Get(d.Name); apierrors.IsNotFound(err) {
		r.worker.queue.AddAfter(key, time.Minute)
		return nil
	} else if err != nil {
		return err
	}
	d = d.DeepCopy()
	d.Status.ObservedGeneration = d.Generation
	_, err = r.kube.AppsV1().Deployments(d.Namespace).UpdateStatus(ctx, d, metav1.UpdateOptions{})
	return err
}
