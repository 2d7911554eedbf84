package quiet

import (
	"context"
	"time"

	retrygo "github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Transient resends only after errors that are no conflict.
func Transient(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	widget.Spec.Paused = true
	return retry.OnError(retry.DefaultBackoff, apierrors.IsServerTimeout, func() error {
		return c.Update(ctx, widget)
	})
}

// AllButConflicts excludes conflicts in a function of its own.
func AllButConflicts(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	retriable := func(err error) bool { return !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) }
	return retry.OnError(retry.DefaultBackoff, retriable, func() error {
		return c.Update(ctx, widget)
	})
}

// PermanentConflict tells the backoff library to give up on a conflict.
func PermanentConflict(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return backoff.Retry(func() error {
		err := c.Update(ctx, widget)
		if apierrors.IsConflict(err) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

// RetryIf limits retry-go to throttling.
func RetryIf(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retrygo.Do(func() error {
		return c.Update(ctx, widget)
	}, retrygo.RetryIf(apierrors.IsTooManyRequests))
}

// LoopUntilConflict leaves its loop on a conflict.
func LoopUntilConflict(ctx context.Context, c client.Client, widget *appv1.Widget) (err error) {
	for range 5 {
		if err = c.Update(ctx, widget); err == nil || apierrors.IsConflict(err) {
			return err
		}
		time.Sleep(time.Second)
	}
	return err
}

// EditOnce decides before the retry whether to write.
func EditOnce(ctx context.Context, c client.Client, widget *appv1.Widget, edit func(*appv1.Widget) bool) error {
	if !edit(widget) {
		return nil
	}
	return retry.OnError(retry.DefaultBackoff, apierrors.IsServerTimeout, func() error {
		return c.Update(ctx, widget)
	})
}

// EachItem is a loop over objects, not a retry.
func EachItem(ctx context.Context, c client.Client, list *appv1.WidgetList) error {
	for i := range list.Items {
		list.Items[i].Spec.Paused = true
		if err := c.Update(ctx, &list.Items[i]); err != nil {
			if apierrors.IsConflict(err) {
				continue
			}
			return err
		}
	}
	return nil
}
