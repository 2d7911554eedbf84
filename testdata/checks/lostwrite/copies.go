package lostwrite

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// releasesCopy changes a copy that its caller never sees.
func releasesCopy(ctx context.Context, c client.Client, g *appv1.Gadget) error {
	released := g.DeepCopy()
	controllerutil.RemoveFinalizer(released, "example.com/copies") // want "never saved"
	return c.Delete(ctx, g)
}

// Quiet: the caller gets the copy.
func returnsReleasedCopy(ctx context.Context, c client.Client, g *appv1.Gadget) (*appv1.Gadget, error) {
	released := g.DeepCopy()
	controllerutil.RemoveFinalizer(released, "example.com/copies")
	return released, c.Delete(ctx, g)
}

// releasesVariable assigns to its variable as a whole, but on another path.
func releasesVariable(ctx context.Context, c client.Client, key client.ObjectKey, upgraded *appv1.Widget) error {
	var w appv1.Widget
	if err := c.Get(ctx, key, &w); err != nil {
		return err
	}
	if w.DeletionTimestamp.IsZero() {
		w = *upgraded
		return c.Update(ctx, &w)
	}
	controllerutil.RemoveFinalizer(&w, "example.com/copies") // want "never saved"
	return nil
}

// patchesStatusOfStub makes up both sides of its patch.
func patchesStatusOfStub(ctx context.Context, c client.Client, key client.ObjectKey) error {
	base := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	pod := base.DeepCopy()
	pod.Status.Conditions = []corev1.PodCondition{{Type: "example.com/Registered", Status: corev1.ConditionTrue}}
	return c.Patch(ctx, pod, client.StrategicMergeFrom(base)) // want "ignores the status"
}

type exclusiveList interface {
	client.ObjectList
	MustNotHave(client.Object) error
}

// addsAndAsksList hands the object to a method that is not known, but that cannot save it.
func addsAndAsksList(ctx context.Context, c client.Client, key client.ObjectKey, others exclusiveList) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if w.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(w, "example.com/copies") // want "never saved"
	}
	return others.MustNotHave(w)
}

// holdsCopy edits a copy by hand.
func holdsCopy(ctx context.Context, c client.Client, g *appv1.Gadget) error {
	held := g.DeepCopy()
	held.SetFinalizers(append(held.GetFinalizers(), "example.com/copies")) // want "never saved"
	return c.Delete(ctx, g)
}
