// Package store wraps a clientset for the other maskedconflict fixtures.
package store

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
)

// Widgets reads and writes Widgets.
type Widgets interface {
	Get(ctx context.Context, namespace, name string) (*appv1.Widget, error)
	Update(ctx context.Context, w *appv1.Widget) error
}

// New returns Widgets over a clientset.
func New(cs versioned.Interface) Widgets {
	return &widgets{cs: cs}
}

type widgets struct{ cs versioned.Interface }

func (s *widgets) Get(ctx context.Context, namespace, name string) (*appv1.Widget, error) {
	return s.cs.AppsV1().Widgets(namespace).Get(ctx, name, metav1.GetOptions{})
}

// Update hides the conflict from two retries in another package, which is one fault.
func (s *widgets) Update(ctx context.Context, w *appv1.Widget) error {
	if _, err := s.cs.AppsV1().Widgets(w.Namespace).Update(ctx, w, metav1.UpdateOptions{}); err != nil {
		return fmt.Errorf("updating Widget %s: %v", w.Name, err) // want "."
	}
	return nil
}
