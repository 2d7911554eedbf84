package emptypatch

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// BaseTakenEarly needs only a DeepCopy.
func BaseTakenEarly(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var w appv1.Widget
	if err := c.Get(ctx, key, &w); err != nil {
		return err
	}
	patch := client.MergeFromWithOptions(&w, client.MergeFromWithOptimisticLock{})
	w.Spec.Paused = true
	return c.Patch(ctx, &w, patch) // want "Widget"
}

// BaseTakenLate gets no fix: a copy at that place would have the change too.
func BaseTakenLate(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Spec.Paused = true
	return c.Patch(ctx, w, client.MergeFrom(w)) // want "Widget"
}
