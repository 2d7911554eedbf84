package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// indexGadgets is in a test file, so it is no evidence.
func indexGadgets(ctx context.Context, mgr ctrl.Manager) error {
	return mgr.GetFieldIndexer().IndexField(ctx, &appv1.Gadget{}, "spec.widgetName", func(obj client.Object) []string {
		return []string{obj.(*appv1.Gadget).Spec.WidgetName}
	})
}
