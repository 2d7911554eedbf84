package lostwrite

import (
	"context"
	"reflect"
	"slices"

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

// Quiet: the comparison of the metadata sees the finalizers too.
func savesIfMetadataDiffers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	stored := &appv1.Gadget{}
	if err := c.Get(ctx, key, stored); err != nil {
		return err
	}
	g := stored.DeepCopy()
	if g.Status.Ready {
		g.Finalizers = slices.DeleteFunc(g.Finalizers, func(name string) bool { return name == "example.com/copies" })
	}
	if !reflect.DeepEqual(stored.ObjectMeta, g.ObjectMeta) {
		return c.Update(ctx, g)
	}
	return nil
}
