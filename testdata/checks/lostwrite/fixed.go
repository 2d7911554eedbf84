package lostwrite

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// OnlyStatus needs only Status().
func OnlyStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var w appv1.Widget
	if err := c.Get(ctx, key, &w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.Update(ctx, &w) // want "Widget"
}

// StatusOfArgument gets no fix: the caller may have changed the spec.
func StatusOfArgument(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Status.Ready = true
	return c.Update(ctx, w) // want "Widget"
}
