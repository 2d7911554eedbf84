package neverequal

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// TwoTypes compares bytes with strings.
func TwoTypes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	secret := &corev1.Secret{}
	if err := c.Get(ctx, key, secret); err != nil {
		return err
	}
	if reflect.DeepEqual(secret.Data, w.Spec.Options) { // want "values of two types are never equal"
		return nil
	}
	return c.Update(ctx, secret)
}

func same(a, b any) bool { return equality.Semantic.DeepEqual(a, b) }

// ThroughHelper loses the types in a helper.
func ThroughHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	wanted := w.Status.DeepCopy()
	wanted.Phase = "Ready"
	if same(w.Status, *wanted) {
		return nil
	}
	if same(w.Status, wanted) { // want "a WidgetStatus is compared with a pointer to one"
		return nil
	}
	w.Status = *wanted
	return c.Status().Update(ctx, w)
}

func scale(stored *appsv1.Deployment, w *v1.Widget, changed *bool) {
	if stored.Spec.Replicas != &w.Spec.Replicas { // want "Replicas is a pointer"
		stored.Spec.Replicas = &w.Spec.Replicas
		*changed = true
	}
}

// ByFlag has a helper set a flag.
func ByFlag(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	stored, changed := &appsv1.Deployment{}, false
	if err := c.Get(ctx, key, stored); err != nil {
		return err
	}
	scale(stored, w, &changed)
	if !changed {
		return nil
	}
	return c.Update(ctx, stored)
}

// Volumes leaves out the mode of a volume's files.
func Volumes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	stored := &appsv1.Deployment{}
	if err := c.Get(ctx, key, stored); err != nil {
		return err
	}
	source := corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: w.Spec.SecretName}}
	wanted := []corev1.Volume{{Name: "tls", VolumeSource: source}}
	if equality.Semantic.DeepEqual(stored.Spec.Template.Spec.Volumes, wanted) { // want "such as DefaultMode"
		return nil
	}
	stored.Spec.Template.Spec.Volumes = wanted
	return c.Update(ctx, stored)
}

// VolumesInFull spells the mode out.
func VolumesInFull(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	stored := &appsv1.Deployment{}
	if err := c.Get(ctx, key, stored); err != nil {
		return err
	}
	source := corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "tls", DefaultMode: ptr.To[int32](0o644)}}
	wanted := []corev1.Volume{{Name: "tls", VolumeSource: source}}
	if equality.Semantic.DeepEqual(stored.Spec.Template.Spec.Volumes, wanted) {
		return nil
	}
	stored.Spec.Template.Spec.Volumes = wanted
	return c.Update(ctx, stored)
}
