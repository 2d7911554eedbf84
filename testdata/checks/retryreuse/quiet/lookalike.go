package quiet

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// RetryOnConflict shares only its name with client-go's function.
func RetryOnConflict(attempt func() error) error { return attempt() }

// LookalikeRetry makes one attempt.
func LookalikeRetry(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return RetryOnConflict(func() error { return c.Update(ctx, widget) })
}

// Inventory has an Update that is no API call.
type Inventory map[string]int32

func (i Inventory) Update(_ context.Context, widget *appv1.Widget) error {
	i[widget.Name] = widget.Spec.Replicas
	return nil
}

// LookalikeWrite writes to memory.
func LookalikeWrite(ctx context.Context, inventory Inventory, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return inventory.Update(ctx, widget)
	})
}
