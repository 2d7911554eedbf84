// Package credentials reads with whichever client it is given.
package credentials

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Token is given the cached client.
func Token(ctx context.Context, c client.Reader, key client.ObjectKey) ([]byte, error) {
	var secret corev1.Secret
	err := c.Get(ctx, key, &secret) // want "Secret"
	return secret.Data["token"], err
}
