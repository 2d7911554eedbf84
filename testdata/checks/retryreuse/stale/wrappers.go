package stale

import (
	"context"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func patiently(ctx context.Context, operation func() error) error {
	return wait.ExponentialBackoffWithContext(ctx, retry.DefaultBackoff, func(context.Context) (bool, error) {
		return operation() == nil, nil
	})
}

// SecondUse calls one wrapper twice. The finding is in the function that it is given, not in the wrapper.
func SecondUse(ctx context.Context, c client.Client, key client.ObjectKey) error {
	widget := &appv1.Widget{}
	if err := patiently(ctx, func() error { return c.Get(ctx, key, widget) }); err != nil {
		return err
	}
	widget.Spec.Paused = true
	return patiently(ctx, func() error {
		return c.Update(ctx, widget) // want "Widget"
	})
}
