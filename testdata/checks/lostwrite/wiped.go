package lostwrite

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/lostwrite/store"
)

// WipedByGet reads over its own change.
func WipedByGet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Phase = "Ready"
	if err := c.Get(ctx, key, w); err != nil { // want "Widget"
		return err
	}
	return c.Status().Update(ctx, w)
}

// WipedInRetry makes its change before a retry closure that starts with a Get.
func WipedInRetry(ctx context.Context, c client.Client, key client.ObjectKey, version string) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if w.Status.Message == version {
		return nil
	}
	w.Status.Message = version
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, w); err != nil { // want "Widget"
			return err
		}
		return c.Status().Update(ctx, w)
	})
}

// WipedInHelper has the Get in a generic helper of another package.
func WipedInHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Replicas = 3
	if err := store.Refresh(ctx, c, w); err != nil {
		return err
	}
	return c.Update(ctx, w)
}

// StatusWipedByReply loses the status to the reply of the first write.
func StatusWipedByReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	w.Status.Phase = "Paused"
	if err := c.Update(ctx, w); err != nil { // want "Widget"
		return err
	}
	return c.Status().Update(ctx, w)
}

// SpecWipedByReply has the same two writes the other way round.
func SpecWipedByReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	w.Status.Phase = "Paused"
	if err := c.Status().Update(ctx, w); err != nil { // want "Widget"
		return err
	}
	return c.Update(ctx, w)
}

// Quiet: each change is made just before its own write.
func OneAfterTheOther(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status.Phase = "Paused"
	return c.Status().Update(ctx, w)
}

// Quiet: the status is put aside and restored after the reply.
func RestoredAfterReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	w.Status.Phase = "Paused"
	status := w.Status.DeepCopy()
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = *status
	return c.Status().Update(ctx, w)
}

// Quiet: the status is put aside and restored after each Get.
func RestoredInRetry(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Phase = "Ready"
	status := w.Status
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Status = status
		return c.Status().Update(ctx, w)
	})
}

// Quiet: each attempt makes the change again after its Get.
func ChangedInRetry(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Status.Phase = "Ready"
		return c.Status().Update(ctx, w)
	})
}

// Quiet: the first write is given a copy, so its reply wipes nothing.
func ReplyGoesToCopy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	patch := client.MergeFrom(w.DeepCopy())
	w.Spec.Paused = true
	w.Status.Phase = "Paused"
	if err := c.Patch(ctx, w.DeepCopy(), patch); err != nil {
		return err
	}
	return c.Status().Patch(ctx, w, patch)
}

// Quiet: the change was saved before the object is read again.
func ReadAfterSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Phase = "Starting"
	if err := c.Status().Update(ctx, w); err != nil {
		return err
	}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = false
	return c.Update(ctx, w)
}

// Quiet: the fields are for the Create, and a NotFound leaves them in place.
func CreateIfMissing(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{}
	g.Namespace, g.Name = key.Namespace, key.Name
	g.Spec.Size = 1
	err := c.Get(ctx, key, g)
	if apierrors.IsNotFound(err) {
		return c.Create(ctx, g)
	}
	return err
}

// DesiredReadOver reads the existing object into the one that holds the desired state.
func DesiredReadOver(ctx context.Context, c client.Client, key client.ObjectKey, size int32) error {
	g := &appv1.Gadget{Spec: appv1.GadgetSpec{Size: size}}
	g.Namespace, g.Name = key.Namespace, key.Name
	err := c.Get(ctx, key, g) // want "desired Spec"
	if apierrors.IsNotFound(err) {
		return c.Create(ctx, g)
	} else if err != nil {
		return err
	}
	return c.Update(ctx, g)
}

// Quiet: the desired state is set again where it differs.
func DesiredSetAgain(ctx context.Context, c client.Client, key client.ObjectKey, size int32) error {
	g := &appv1.Gadget{Spec: appv1.GadgetSpec{Size: size}}
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	if g.Spec.Size != size {
		g.Spec.Size = size
	}
	return c.Update(ctx, g)
}

// Quiet: the builder serves only to name the object; its labels are for whoever creates it.
func BuiltForItsName(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := newGadget(key)
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	g.Spec.Size++
	return c.Update(ctx, g)
}

func newGadget(key client.ObjectKey) *appv1.Gadget {
	g := &appv1.Gadget{}
	g.Namespace, g.Name = key.Namespace, key.Name
	g.SetLabels(map[string]string{"app": key.Name})
	return g
}

// Quiet: a Get that only Delete follows loses nothing.
func ReadThenDeleted(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Status.Phase = "Deleting"
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), w); err != nil {
		return err
	}
	return c.Delete(ctx, w)
}

// Quiet: each round makes the change again after a conflict.
func ChangedInLoop(ctx context.Context, c client.Client, w *appv1.Widget) error {
	for {
		w.Status.Ready = true
		if err := c.Status().Update(ctx, w); !apierrors.IsConflict(err) {
			return err
		}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), w); err != nil {
			return err
		}
	}
}
