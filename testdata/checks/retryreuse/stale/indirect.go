package stale

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func save(ctx context.Context, c client.Client, obj client.Object) error {
	if err := c.Update(ctx, obj); err != nil {
		return fmt.Errorf("saving %s: %w", obj.GetName(), err)
	}
	return nil
}

// Helper writes in a helper.
func Helper(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Spec.Replicas = 1
		return save(ctx, c, widget) // want "Widget"
	})
}

// NamedClosure keeps the attempt in a variable.
func NamedClosure(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	attempt := func() error {
		return c.Update(ctx, widget) // want "Widget"
	}
	return retry.RetryOnConflict(retry.DefaultRetry, attempt)
}

// WriteAsMethodValue holds the client's Update in a variable.
func WriteAsMethodValue(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	update := c.Update
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return update(ctx, widget) // want "Widget"
	})
}

type scaler struct {
	ctx    context.Context
	client client.Client
	widget *appv1.Widget
}

func (s *scaler) attempt() error {
	s.widget.Spec.Replicas = 2
	return s.client.Update(s.ctx, s.widget) // want "Widget"
}

// AttemptAsMethodValue retries a method that keeps the object in a field.
func AttemptAsMethodValue(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	s := &scaler{ctx: ctx, client: c, widget: widget}
	return retry.RetryOnConflict(retry.DefaultRetry, s.attempt)
}

type gadgetStore interface {
	storeGadget(ctx context.Context, gadget *appv1.Gadget) error
}

type apiStore struct{ client client.Client }

func (s apiStore) storeGadget(ctx context.Context, gadget *appv1.Gadget) error {
	return s.client.Update(ctx, gadget)
}

// Interface writes through an interface of the project.
func Interface(ctx context.Context, c client.Client, gadget *appv1.Gadget) error {
	var store gadgetStore = apiStore{client: c}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return store.storeGadget(ctx, gadget) // want "Gadget"
	})
}

func update[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Update(ctx, obj) // want "."
	})
}

// Generic reaches a generic function that holds the fault.
func Generic(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return update(ctx, c, widget)
}
