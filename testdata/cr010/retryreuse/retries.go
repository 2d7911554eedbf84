// Package retryreuse retries with the client of this version.
package retryreuse

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/cr010/api/v1"
)

// Stale resends the caller's object.
func Stale(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Status.Ready = true
		return c.Status().Update(ctx, widget) // want "Widget"
	})
}

// Fresh is quiet: it reads on every attempt.
func Fresh(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil {
			return err
		}
		widget.Status.Ready = true
		return c.Status().Update(ctx, widget)
	})
}
