// Package skipped changes an outer object and writes only on a change, so the second attempt writes nothing.
package skipped

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// Finalizer finds its own finalizer on the second attempt.
func Finalizer(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if !controllerutil.AddFinalizer(widget, "apps.example.com/cleanup") {
			return nil
		}
		return c.Update(ctx, widget) // want "Widget"
	})
}

// Field compares a field that the first attempt has set. Conflicts are not retried, so only the skip is at fault.
func Field(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsServerTimeout, func() error {
		if widget.Status.Phase == "Running" {
			return nil
		}
		widget.Status.Phase = "Running"
		return c.Status().Update(ctx, widget) // want "Widget"
	})
}

// Condition lets SetStatusCondition decide, and sends an unlocked patch.
func Condition(ctx context.Context, c client.Client, widget *appv1.Widget, condition metav1.Condition) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsServerTimeout, func() error {
		base := widget.DeepCopy()
		if meta.SetStatusCondition(&widget.Status.Conditions, condition) {
			return c.Status().Patch(ctx, widget, client.MergeFrom(base)) // want "Widget"
		}
		return nil
	})
}

func markReady(gadget *appv1.Gadget) bool {
	if gadget.Status.Ready {
		return false
	}
	gadget.Status.Ready = true
	return true
}

func editStatus(ctx context.Context, c client.Client, gadget *appv1.Gadget, edit func(*appv1.Gadget) bool) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsTooManyRequests, func() error {
		if edit(gadget) {
			return c.Status().Update(ctx, gadget) // want "Gadget"
		}
		return nil
	})
}

// Callback makes the change through a callback that can be resolved.
func Callback(ctx context.Context, c client.Client, gadget *appv1.Gadget) error {
	return editStatus(ctx, c, gadget, markReady)
}

// Edits are callbacks that cannot be resolved, whose results decide the write.
type Edits []func(*appv1.Widget) bool

func (edits Edits) Apply(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsServerTimeout, func() error {
		dirty := false
		for _, edit := range edits {
			dirty = edit(widget) || dirty
		}
		if dirty {
			return c.Update(ctx, widget) // want "Widget"
		}
		return nil
	})
}

// Snapshot compares the object with a copy that each attempt takes anew.
func Snapshot(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsServerTimeout, func() error {
		before := widget.DeepCopy()
		widget.Status.ObservedGeneration = widget.Generation
		if equality.Semantic.DeepEqual(before.Status, widget.Status) {
			return nil
		}
		return c.Status().Update(ctx, widget) // want "Widget"
	})
}
