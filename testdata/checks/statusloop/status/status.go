// Package status writes the status for the other statusloop fixtures.
package status

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Touch records the time of this pass.
func Touch(status *appv1.WidgetStatus) {
	status.LastSyncTime = ptr.To(metav1.Now())
}

// Edit patches the status with what edit changes.
func Edit[T client.Object](ctx context.Context, c client.Client, obj T, edit func(T)) error {
	base := obj.DeepCopyObject().(client.Object)
	edit(obj)
	return c.Status().Patch(ctx, obj, client.MergeFrom(base)) // want "Widget"
}
