package lostwrite

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func without(obj client.Object, finalizer string, save func(client.Object) error) error {
	var kept []string
	found := false
	for _, name := range obj.GetFinalizers() {
		if name == finalizer {
			found = true
			continue
		}
		kept = append(kept, name)
	}
	obj.SetFinalizers(kept) // Quiet: it is saved if it differs.
	if found && save != nil {
		return save(obj)
	}
	return nil
}

func releasesIfFound(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{}
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	return without(g, "example.com/copies", func(obj client.Object) error { return c.Update(ctx, obj) })
}

// Quiet: the object is made fit for another cluster, and is not meant to be saved in this one.
func exportsSecret(ctx context.Context, c client.Client, key client.ObjectKey) (string, error) {
	secret := &corev1.Secret{}
	if err := c.Get(ctx, key, secret); err != nil {
		return "", err
	}
	secret.SetFinalizers(nil)
	secret.SetResourceVersion("")
	return secret.String(), nil
}
