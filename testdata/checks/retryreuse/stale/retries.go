package stale

import (
	"context"
	"errors"
	"time"

	retrygo "github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// OnError retries on conflict through retry.OnError.
func OnError(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsConflict, func() error {
		return c.Update(ctx, widget) // want "Widget"
	})
}

// OnAnyError retries every error, conflicts among them.
func OnAnyError(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.OnError(retry.DefaultBackoff, func(error) bool { return true }, func() error {
		return c.Update(ctx, widget) // want "Widget"
	})
}

// ExponentialBackoff retries through the wait package.
func ExponentialBackoff(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return wait.ExponentialBackoff(retry.DefaultBackoff, func() (bool, error) {
		err := c.Update(ctx, widget) // want "Widget"
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return err == nil, err
	})
}

// Poll polls until the write succeeds.
func Poll(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		if err := c.Update(ctx, widget); err != nil { // want "Widget"
			return false, nil
		}
		return true, nil
	})
}

// Backoff retries through cenkalti/backoff.
func Backoff(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return backoff.Retry(func() error {
		return c.Update(ctx, widget) // want "Widget"
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 5))
}

// RetryGo retries through avast/retry-go.
func RetryGo(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retrygo.Do(func() error {
		return c.Update(ctx, widget) // want "Widget"
	}, retrygo.Attempts(5))
}

// Loop retries by hand.
func Loop(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	var err error
	for attempt := 0; attempt < 5; attempt++ {
		err = c.Update(ctx, widget) // want "Widget"
		if !apierrors.IsConflict(err) {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

// LoopWithContinue retries by hand, and goes round with continue.
func LoopWithContinue(ctx context.Context, c client.Client, gadget *appv1.Gadget) error {
	for range 3 {
		if err := c.Status().Update(ctx, gadget); err != nil { // want "Gadget"
			if apierrors.IsConflict(err) {
				continue
			}
			return err
		}
		return nil
	}
	return errors.New("too many conflicts")
}

func persistently(attempt func() error) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, attempt)
}

// Wrapper retries through the project's wrapper of RetryOnConflict.
func Wrapper(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return persistently(func() error {
		return c.Update(ctx, widget) // want "Widget"
	})
}

func upTo(attempts int, attempt func() error) (err error) {
	for range attempts {
		if err = attempt(); !apierrors.IsConflict(err) {
			return err
		}
	}
	return err
}

// LoopWrapper retries through the project's wrapper of a loop.
func LoopWrapper(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return upTo(5, func() error {
		return c.Update(ctx, widget) // want "Widget"
	})
}
