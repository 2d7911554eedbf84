package cachemutation

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func changesListedWithoutCopy(ctx context.Context, c client.Client) error {
	pods := &corev1.PodList{}
	if err := c.List(ctx, pods, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	for i := range pods.Items {
		pods.Items[i].Spec.NodeName = ""      // Quiet: each item is a shallow copy.
		delete(pods.Items[i].Labels, "stage") // want "Pod"
	}
	return nil
}
