// Package status holds the fault; the controller and main are elsewhere.
package status

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// SetPhase resends the object that its caller read.
func SetPhase(ctx context.Context, c client.Client, widget *appv1.Widget, phase string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Status.Phase = phase
		return c.Status().Update(ctx, widget) // want "Widget"
	})
}
