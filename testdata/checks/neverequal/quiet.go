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

// Alike compares two pointers deeply.
func Alike(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	before := obj.Status.DeepCopy()
	obj.Status.Phase = "Ready"
	if reflect.DeepEqual(&obj.Status, before) {
		return nil
	}
	return c.Status().Update(ctx, obj)
}

// Unchanged is given an interface, which may hold either form.
func Unchanged(w *v1.Widget, before any) bool { return reflect.DeepEqual(w.Status, before) }

// ShortCut compares the pointers, and then their values.
func ShortCut(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := deployment(2)
	if obj.Spec.Replicas == wanted.Spec.Replicas || *obj.Spec.Replicas == *wanted.Spec.Replicas {
		return nil
	}
	obj.Spec = wanted.Spec
	return c.Update(ctx, obj)
}

// Derivative passes over the fields that it leaves unset.
func Derivative(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := deployment(2)
	if equality.Semantic.DeepDerivative(wanted.Spec, obj.Spec) {
		return nil
	}
	obj.Spec = wanted.Spec
	return c.Update(ctx, obj)
}

// DryRun has the server fill in its defaults.
func DryRun(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := deployment(2)
	wanted.ObjectMeta = obj.ObjectMeta
	if err := c.Update(ctx, wanted, client.DryRunAll); err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(wanted.Spec, obj.Spec) {
		return nil
	}
	obj.Spec = wanted.Spec
	return c.Update(ctx, obj)
}

// FromCopy begins with a copy of the stored object.
func FromCopy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := obj.DeepCopy()
	wanted.Spec.Paused = true
	if equality.Semantic.DeepEqual(wanted.Spec, obj.Spec) {
		return nil
	}
	obj.Spec = wanted.Spec
	return c.Update(ctx, obj)
}

// Semantic compares quantities by their amounts.
func Semantic(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.ResourceQuota{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	wanted := corev1.ResourceList{corev1.ResourcePods: *resource.NewQuantity(10, resource.DecimalSI)}
	if equality.Semantic.DeepEqual(obj.Spec.Hard, wanted) {
		return nil
	}
	obj.Spec.Hard = wanted
	return c.Update(ctx, obj)
}

// Shared asks whether two objects share memory, and writes nothing.
func Shared(a, b *appsv1.Deployment) bool { return a.Spec.Replicas == b.Spec.Replicas }
