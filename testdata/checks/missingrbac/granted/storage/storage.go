// Package storage has markers of its own.
package storage

import (
	"context"

	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=persistentvolumes,verbs=list;watch
// +kubebuilder:rbac:groups=storage.k8s.io,resources=storageclasses,verbs=list;watch

func Check(ctx context.Context, c client.Reader) error {
	return c.List(ctx, &storagev1.StorageClassList{})
}
