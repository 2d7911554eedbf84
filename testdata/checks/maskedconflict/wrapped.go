package maskedconflict

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"

	"example.com/fixtures/generated/clientset/versioned"
	"example.com/fixtures/maskedconflict/store"
)

// InOtherPackage reaches the formatting through an interface.
func InOtherPackage(ctx context.Context, cs versioned.Interface, namespace, name string) error {
	widgets := store.New(cs)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w, err := widgets.Get(ctx, namespace, name)
		if err != nil {
			return err
		}
		w.Spec.Paused = true
		return widgets.Update(ctx, w)
	})
}

// WrappedTooLate uses %w on an error that is text already.
func WrappedTooLate(ctx context.Context, cs versioned.Interface, namespace, name string) error {
	widgets := store.New(cs)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w, err := widgets.Get(ctx, namespace, name)
		if err != nil {
			return err
		}
		w.Spec.Paused = false
		if err := widgets.Update(ctx, w); err != nil {
			return fmt.Errorf("resuming: %w", err)
		}
		return nil
	})
}
