// Package testutil holds a test helper outside a test file.
package testutil

import (
	"testing"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// MustSave has the fault, but only tests can call it.
func MustSave(t *testing.T, c client.Client, widget *appv1.Widget) {
	t.Helper()
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Update(t.Context(), widget)
	})
	if err != nil {
		t.Fatal(err)
	}
}
