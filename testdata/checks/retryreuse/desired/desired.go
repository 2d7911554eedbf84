// Package desired retries the writes of objects that its callers have built.
package desired

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Quiet: what can be created has no resourceVersion, so the Update cannot conflict on one.
func Ensure(ctx context.Context, c client.Client, wanted *appsv1.Deployment) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		stored := &appsv1.Deployment{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(wanted), stored); apierrors.IsNotFound(err) {
			return c.Create(ctx, wanted)
		} else if err != nil {
			return err
		}
		wanted.Spec.Replicas = stored.Spec.Replicas
		return c.Update(ctx, wanted)
	})
}

// EnsureAt gives the object a resourceVersion once, before the retry.
func EnsureAt(ctx context.Context, c client.Client, wanted *appsv1.Deployment, version string) error {
	wanted.ResourceVersion = version
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if version == "" {
			return c.Create(ctx, wanted)
		}
		return c.Update(ctx, wanted) // want "resourceVersion"
	})
}
