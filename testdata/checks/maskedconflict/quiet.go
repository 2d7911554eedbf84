package maskedconflict

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// Quiet: %w keeps the conflict, whatever the other verbs are.
func Wrapped(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		if err := c.Update(ctx, w); err != nil {
			return fmt.Errorf("pausing %v: %w", key, err)
		}
		return nil
	})
}

// Quiet: IsConflict sees through errors.Join.
func Joined(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		return errors.Join(c.Update(ctx, w), ctx.Err())
	})
}

type stepError struct {
	step string
	err  error
}

func (e *stepError) Error() string { return fmt.Sprintf("%s: %v", e.step, e.err) }
func (e *stepError) Unwrap() error { return e.err }

// Quiet: the project's own error type unwraps.
func OwnErrorType(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		if err := c.Update(ctx, w); err != nil {
			return &stepError{step: "pause", err: err}
		}
		return nil
	})
}

// Quiet: neither a read nor a parse can conflict.
func OtherErrors(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return fmt.Errorf("reading: %v", err)
		}
		replicas, err := strconv.ParseInt(w.Annotations["example.com/replicas"], 10, 32)
		if err != nil {
			return fmt.Errorf("parsing: %v", err)
		}
		w.Spec.Replicas = int32(replicas)
		return c.Update(ctx, w)
	})
}

// Quiet: a conflict has left before the rest is formatted.
func ConflictFirst(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		switch err := c.Update(ctx, w); {
		case err == nil, apierrors.IsNotFound(err):
			return nil
		case apierrors.IsConflict(err):
			return err
		default:
			return fmt.Errorf("pausing: %v", err)
		}
	})
}

// Quiet: nil is returned before the write, and for NotFound.
func NothingToDo(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if !controllerutil.RemoveFinalizer(w, "example.com/cleanup") {
			return nil
		}
		return client.IgnoreNotFound(c.Update(ctx, w))
	})
}

// Quiet: the formatted errors are for the log and for the caller of the retry.
func FormattedOutside(ctx context.Context, c client.Client, key client.ObjectKey) error {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		err := c.Update(ctx, w)
		if err != nil {
			utilruntime.HandleError(fmt.Errorf("pausing %s, will retry: %v", key, err))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("pausing: %v", err)
	}
	return nil
}

// Quiet: there is no retry to hide the conflict from.
func NoRetry(ctx context.Context, c client.Client, w *appv1.Widget) error {
	if err := c.Update(ctx, w); err != nil {
		return fmt.Errorf("saving: %v", err)
	}
	return nil
}

// Quiet: every error is retried, so its type does not matter.
func RetriesEverything(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.OnError(retry.DefaultBackoff, func(error) bool { return true }, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		if err := c.Update(ctx, w); err != nil {
			return fmt.Errorf("pausing: %v", err)
		}
		return nil
	})
}

// Quiet: in a poll, false with a nil error asks for another attempt.
func Polled(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return wait.ExponentialBackoff(retry.DefaultBackoff, func() (bool, error) {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return false, err
		}
		w.Spec.Paused = true
		err := c.Update(ctx, w)
		if apierrors.IsConflict(err) {
			return false, nil
		}
		if err != nil {
			return false, fmt.Errorf("pausing: %v", err)
		}
		return true, nil
	})
}

// Quiet: the conflict is returned after the refresh.
func RefreshedThenConflict(ctx context.Context, c client.Client, w *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Status.Phase = "Ready"
		err := c.Status().Update(ctx, w)
		if apierrors.IsConflict(err) {
			if err := c.Get(ctx, client.ObjectKeyFromObject(w), w); err != nil {
				return fmt.Errorf("refreshing: %v", err)
			}
		}
		return err
	})
}
