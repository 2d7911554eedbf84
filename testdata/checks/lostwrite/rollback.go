package lostwrite

import (
	"context"
	"log"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

// The removal only puts the object back as the server has it.
func AddsOrRollsBack(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.AddFinalizer(w, "example.com/audit")
	if err := c.Update(ctx, w); err != nil {
		log.Print(err)
		controllerutil.RemoveFinalizer(w, "example.com/audit")
	}
	return nil
}
