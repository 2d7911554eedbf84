// Package metadata reads the object again and then overwrites its metadata from the stale copy.
package metadata

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Labels assigns the stale labels whole.
func Labels(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), fresh); err != nil {
			return err
		}
		fresh.Labels = widget.Labels // want "Widget"
		return c.Update(ctx, fresh)
	})
}

// Finalizers goes through the accessors.
func Finalizers(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), fresh); err != nil {
			return err
		}
		fresh.SetFinalizers(widget.GetFinalizers()) // want "Widget"
		return c.Update(ctx, fresh)
	})
}

// Annotations takes the map before the retry and sets it on the object that a conflict refreshed.
func Annotations(ctx context.Context, c client.Client, gadget *appv1.Gadget, owner string) error {
	annotations := gadget.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations["apps.example.com/owner"] = owner
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		gadget.SetAnnotations(annotations) // want "Gadget"
		err := c.Update(ctx, gadget)
		if err == nil {
			return nil
		}
		latest := &appv1.Gadget{}
		if getErr := c.Get(ctx, client.ObjectKeyFromObject(gadget), latest); getErr == nil {
			gadget = latest
		}
		return err
	})
}

// OneLabel is quiet: it copies one key and keeps the others.
func OneLabel(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), fresh); err != nil {
			return err
		}
		metav1.SetMetaDataLabel(&fresh.ObjectMeta, "tier", widget.Labels["tier"])
		return c.Update(ctx, fresh)
	})
}

// CreateOrRelabel is quiet: an object that may be created is desired state.
func CreateOrRelabel(ctx context.Context, c client.Client, desired *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(desired), current); client.IgnoreNotFound(err) != nil {
			return err
		} else if err != nil {
			return c.Create(ctx, desired)
		}
		current.Labels = desired.Labels
		return c.Update(ctx, current)
	})
}

// DesiredLabels is quiet: the labels are what the operator wants, not what it once read.
func DesiredLabels(ctx context.Context, c client.Client, key client.ObjectKey) error {
	desired := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": key.Name}}}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &corev1.Service{}
		if err := c.Get(ctx, key, fresh); err != nil {
			return err
		}
		fresh.Labels = desired.Labels
		return c.Update(ctx, fresh)
	})
}

// Status is quiet: the controller alone writes the status, so it may carry it over.
func Status(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), fresh); err != nil {
			return err
		}
		fresh.Status = widget.Status
		return c.Status().Update(ctx, fresh)
	})
}
