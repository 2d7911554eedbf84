// Package network writes with the client that it is given, and has no markers.
package network

import (
	"context"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Isolate creates a NetworkPolicy.
func Isolate(ctx context.Context, c client.Client, w *appv1.Widget) error {
	return c.Create(ctx, &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}) // want "(?i)networkpolic"
}
