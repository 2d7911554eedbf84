package maskedconflict

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// ThroughRetryWrapper has the retry in a generic wrapper and the write in its callback.
func ThroughRetryWrapper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return withLatest(ctx, c, key, &appv1.Gadget{}, func(g *appv1.Gadget) error {
		g.Spec.Size++
		if err := c.Update(ctx, g); err != nil {
			return fmt.Errorf("growing: %v", err) // want "."
		}
		return nil
	})
}

func withLatest[T client.Object](ctx context.Context, c client.Client, key client.ObjectKey, obj T, write func(T) error) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, obj); err != nil {
			return err
		}
		return write(obj)
	})
}
