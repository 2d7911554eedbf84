// Package index holds an operator's index keys and registers them.
package index

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

const (
	Name       = "metadata.name"
	WidgetName = "spec.widgetName"
)

// Named selects by the Name index.
func Named(name string) client.ListOption {
	return client.MatchingFields{Name: name}
}

// Register adds every index.
func Register(ctx context.Context, indexer client.FieldIndexer) error {
	for _, entry := range []struct {
		kind client.Object
		key  string
	}{
		{&corev1.Secret{}, Name},
		{&corev1.Service{}, Name},
	} {
		if err := add(ctx, indexer, entry.kind, entry.key, client.Object.GetName); err != nil {
			return err
		}
	}
	return add(ctx, indexer, &appv1.Gadget{}, WidgetName, func(g *appv1.Gadget) string { return g.Spec.WidgetName })
}

func add[T client.Object](ctx context.Context, indexer client.FieldIndexer, kind T, key string, value func(T) string) error {
	return indexer.IndexField(ctx, kind, key, func(obj client.Object) []string { return []string{value(obj.(T))} })
}
