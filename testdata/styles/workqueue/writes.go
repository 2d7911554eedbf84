package main

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
)

// careless has a sync function for each family of faulty writes.
type careless struct {
	kube        kubernetes.Interface
	deployments appslisters.DeploymentLister
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

func (r *careless) retries(ctx context.Context, key cache.ObjectName) error {
	d, err := r.deployments.Deployments(key.Namespace).Get(key.Name)
	if err != nil {
		return ignoreNotFound(err)
	}
	d, api := d.DeepCopy(), r.kube.AppsV1().Deployments(key.Namespace)
	if err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		d.Spec.Paused = true
		_, err := api.Update(ctx, d, metav1.UpdateOptions{}) // want "retryreuse:"
		return err
	}); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh, err := api.Get(ctx, key.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		fresh.Spec.Paused = false
		if _, err := api.Update(ctx, fresh, metav1.UpdateOptions{}); err != nil {
			return fmt.Errorf("resuming: %v", err) // want "maskedconflict:"
		}
		return nil
	})
}

func (r *careless) edits(ctx context.Context, key cache.ObjectName) error {
	d, err := r.deployments.Deployments(key.Namespace).Get(key.Name)
	if err != nil {
		return ignoreNotFound(err)
	}
	d = d.DeepCopy()
	d.Labels["example.com/seen"] = "true" // want "nilmap:"
	d.Status.Replicas = 1
	_, err = r.kube.AppsV1().Deployments(d.Namespace).Update(ctx, d, metav1.UpdateOptions{}) // want "lostwrite:"
	return err
}

func (r *careless) compares(ctx context.Context, key cache.ObjectName) error {
	d, err := r.deployments.Deployments(key.Namespace).Get(key.Name)
	if err != nil {
		return ignoreNotFound(err)
	}
	d = d.DeepCopy()
	var env []corev1.EnvVar
	for name, value := range d.Annotations { // want "maporder:"
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	wanted := &corev1.PodSpec{Containers: []corev1.Container{{Name: "server", Env: env}}}
	if reflect.DeepEqual(d.Spec.Template.Spec, wanted) { // want "neverequal:"
		return nil
	}
	d.Spec.Template.Spec = *wanted
	_, err = r.kube.AppsV1().Deployments(d.Namespace).Update(ctx, d, metav1.UpdateOptions{})
	return err
}

func (r *careless) creates(ctx context.Context, key cache.ObjectName) error {
	d, err := r.deployments.Deployments(key.Namespace).Get(key.Name)
	if err != nil {
		return ignoreNotFound(err)
	}
	owner := metav1.NewControllerRef(d, appsv1.SchemeGroupVersion.WithKind("Deployment")) // want "invalidowner:"
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: d.Name, OwnerReferences: []metav1.OwnerReference{*owner}}}
	_, err = r.kube.RbacV1().ClusterRoles().Create(ctx, role, metav1.CreateOptions{}) // want "duplicatecreate:"
	return err
}

const finalizer = "example.com/clean-up"

func (r *careless) finalizes(ctx context.Context, key cache.ObjectName) error {
	d, err := r.deployments.Deployments(key.Namespace).Get(key.Name)
	if err != nil {
		return ignoreNotFound(err)
	}
	if slices.Contains(d.Finalizers, finalizer) {
		return nil
	}
	d = d.DeepCopy()
	d.Finalizers = append(d.Finalizers, finalizer) // want "stuckfinalizer:"
	_, err = r.kube.AppsV1().Deployments(d.Namespace).Update(ctx, d, metav1.UpdateOptions{})
	return err
}
