// Package neverequal decides whether to write.
package neverequal

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Mixed compares a status with a pointer to one.
func Mixed(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := obj.Status.DeepCopy()
	wanted.Phase = "Ready"
	if reflect.DeepEqual(obj.Status, wanted) { // want "a WidgetStatus is compared with a pointer to one"
		return nil
	}
	obj.Status = *wanted
	return c.Status().Update(ctx, obj)
}

// Addresses compares two pointers.
func Addresses(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := deployment(2)
	if obj.Spec.Replicas == wanted.Spec.Replicas { // want "Replicas is a pointer, so this compares addresses"
		return nil
	}
	obj.Spec.Replicas = wanted.Spec.Replicas
	return c.Update(ctx, obj)
}

// WithoutDefaults compares its own spec with the stored one, in a helper.
func WithoutDefaults(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := deployment(2)
	if !differs(obj, wanted) {
		return nil
	}
	obj.Spec = wanted.Spec
	return c.Update(ctx, obj)
}

func differs(stored, wanted *appsv1.Deployment) bool {
	return !equality.Semantic.DeepEqual(stored.Spec, wanted.Spec) // want "the stored DeploymentSpec has the server's defaults"
}

func deployment(replicas int32) *appsv1.Deployment {
	return &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
		Replicas: &replicas,
		Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app"}}}},
	}}
}

// Quantities compares the insides of quantities.
func Quantities(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.ResourceQuota{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := corev1.ResourceList{corev1.ResourcePods: *resource.NewQuantity(10, resource.DecimalSI)}
	if reflect.DeepEqual(obj.Spec.Hard, wanted) { // want "a computed Quantity is not held like one that was read"
		return nil
	}
	obj.Spec.Hard = wanted
	return c.Update(ctx, obj)
}

// Cloud runs machines.
type Cloud interface{ Resize(count int32) error }

// Outside decides a call to a cloud by two addresses.
func Outside(cloud Cloud, before, after *appsv1.Deployment) error {
	if before.Spec.Replicas != after.Spec.Replicas { // want "Replicas is a pointer"
		return cloud.Resize(*after.Spec.Replicas)
	}
	return nil
}
