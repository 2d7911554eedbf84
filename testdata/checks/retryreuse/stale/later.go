package stale

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// AfterFirstConflict begins its retry once a write has failed, with an object that it was passed by value.
func AfterFirstConflict(ctx context.Context, c client.Client, widget appv1.Widget) error {
	if err := c.Status().Update(ctx, &widget); !apierrors.IsConflict(err) {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Status().Update(ctx, &widget) // want "Widget"
	})
}

// OverDelays makes one attempt for each of a list of pauses.
func OverDelays(ctx context.Context, c client.Client, widget *appv1.Widget, delays []time.Duration) (err error) {
	for _, delay := range delays {
		if err = c.Update(ctx, widget); !apierrors.IsConflict(err) { // want "Widget"
			break
		}
		time.Sleep(delay)
	}
	return err
}

// Quiet: the test of the error reads the object again.
func RefreshedByTest(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	isWorthRetrying := func(err error) bool {
		return apierrors.IsConflict(err) && c.Get(ctx, client.ObjectKeyFromObject(widget), widget) == nil
	}
	return retry.OnError(retry.DefaultRetry, isWorthRetrying, func() error {
		widget.Spec.Paused = true
		return c.Update(ctx, widget)
	})
}

// Quiet: a function that calls itself is not taken for a retry.
func Recursive(ctx context.Context, c client.Client, widget *appv1.Widget, left int) error {
	err := c.Update(ctx, widget)
	if apierrors.IsConflict(err) && left > 0 {
		return Recursive(ctx, c, widget, left-1)
	}
	return err
}
