// Package patcher wraps Patch for the other emptypatch fixtures.
package patcher

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Save takes its base too late for a caller that has made its edit already.
func Save(ctx context.Context, c client.Client, obj client.Object) error {
	base := obj.DeepCopyObject().(client.Object)
	return c.Patch(ctx, obj, client.MergeFrom(base)) // want "."
}

// Between is sound, but a caller gives it one object twice.
func Between(ctx context.Context, c client.Client, before, after client.Object) error {
	return c.Patch(ctx, after, client.MergeFrom(before)) // want "."
}

// Quiet: Edit takes its base, and then lets the callback edit.
func Edit[T client.Object](ctx context.Context, c client.Client, obj T, edit func(T)) error {
	base := obj.DeepCopyObject().(client.Object)
	edit(obj)
	return c.Patch(ctx, obj, client.MergeFrom(base))
}

// Quiet: a Snapshot keeps the base from the time it was taken.
type Snapshot struct {
	client client.Client
	base   client.Object
}

func Take(c client.Client, obj client.Object) *Snapshot {
	return &Snapshot{client: c, base: obj.DeepCopyObject().(client.Object)}
}

func (s *Snapshot) Commit(ctx context.Context, obj client.Object) error {
	return s.client.Patch(ctx, obj, client.MergeFrom(s.base))
}
