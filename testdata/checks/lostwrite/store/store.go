// Package store wraps the client for the other lostwrite fixtures.
package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Saver saves an object.
type Saver interface {
	Save(ctx context.Context, obj client.Object) error
}

// Objects saves everything but the status.
type Objects struct{ Client client.Client }

func (o Objects) Save(ctx context.Context, obj client.Object) error {
	return o.Client.Update(ctx, obj) // want "Widget"
}

// Refresh reads the object again.
func Refresh[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return c.Get(ctx, client.ObjectKeyFromObject(obj), obj) // want "Widget"
}

// SaveStatus is only ever given status changes.
func SaveStatus(ctx context.Context, c client.Client, obj client.Object) error {
	return c.Status().Update(ctx, obj)
}

// SaveObject is only ever given spec and metadata changes.
func SaveObject(ctx context.Context, c client.Client, obj client.Object) error {
	return c.Update(ctx, obj)
}

// MarkPending changes the status and leaves the write to its caller.
func MarkPending(status *appv1.WidgetStatus) {
	status.Phase = "Pending"
	status.Ready = false
}
