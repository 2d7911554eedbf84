package maskedconflict

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

var errNotSaved = errors.New("not saved")

// Sentinel returns an error of its own in place of the conflict.
func Sentinel(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if err := c.Update(ctx, w); err != nil {
			return errNotSaved // want "hides a conflict"
		}
		return nil
	})
}

type opaqueError struct{ cause error }

func (e *opaqueError) Error() string { return "saving: " + e.cause.Error() }

// WithoutUnwrap keeps the conflict where IsConflict cannot get at it.
func WithoutUnwrap(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if err := c.Update(ctx, w); err != nil {
			return &opaqueError{err} // want "hides a conflict"
		}
		return nil
	})
}

func updateIfCurrent(ctx context.Context, c client.Client, w *appv1.Widget) error {
	if err := c.Update(ctx, w); !apierrors.IsConflict(err) {
		return err
	}
	return nil
}

// IgnoredInHelper retries a helper that passes over conflicts.
func IgnoredInHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		return updateIfCurrent(ctx, c, w) // want "returns nil"
	})
}

// Quiet: the attempt knows that it has a conflict, and gives up on purpose.
func GivesUp(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		err := c.Update(ctx, w)
		if apierrors.IsConflict(err) {
			return errNotSaved
		}
		return err
	})
}
