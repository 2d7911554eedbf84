package emptypatch

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/emptypatch/patcher"
)

// Quiet: the base is copied before the edit.
func CopyBeforeEdit(ctx context.Context, c client.Client, w *appv1.Widget) error {
	patch := client.MergeFrom(w.DeepCopy())
	pause(w)
	return c.Patch(ctx, w, patch)
}

// Quiet: an edited copy is patched against the original.
func EditedCopy(ctx context.Context, c client.Client, w *appv1.Widget) error {
	edited := w.DeepCopy()
	edited.Spec.Replicas = 3
	return c.Patch(ctx, edited, client.MergeFrom(w))
}

// Quiet: the original is copied late, but it was never edited.
func LateCopyOfOriginal(ctx context.Context, c client.Client, w *appv1.Widget) error {
	edited := w.DeepCopy()
	edited.Spec.Replicas = 3
	return c.Patch(ctx, edited, client.MergeFrom(w.DeepCopy()))
}

// Quiet: the variable is pointed at a copy before the edit.
func Rebound(ctx context.Context, c client.Client, w *appv1.Widget) error {
	patch := client.MergeFrom(w)
	w = w.DeepCopy()
	w.Spec.Replicas = 3
	return c.Patch(ctx, w, patch)
}

// Quiet: a shallow copy does keep the old value of a field that is held by value.
func ShallowCopyOfScalar(ctx context.Context, c client.Client, w *appv1.Widget) error {
	base := *w
	w.Spec.Replicas = 3
	return c.Patch(ctx, w, client.MergeFrom(&base))
}

// Quiet: the map is replaced, so the shallow copy keeps the old one.
func ShallowCopyMapReplaced(ctx context.Context, c client.Client, w *appv1.Widget) error {
	base := *w
	w.Labels = map[string]string{"example.com/tier": "gold"}
	return c.Patch(ctx, w, client.MergeFrom(&base))
}

// Quiet: the edit before the second copy was saved by the first patch.
func TwoPatches(ctx context.Context, c client.Client, w *appv1.Widget) error {
	base := w.DeepCopy()
	w.Spec.Paused = true
	if err := c.Patch(ctx, w, client.MergeFrom(base)); err != nil {
		return err
	}
	base = w.DeepCopy()
	w.Status.Phase = "Paused"
	return c.Status().Patch(ctx, w, client.MergeFrom(base))
}

// Quiet: the base is emptied after the copy, to force the whole status into the patch.
func EditedBase(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Status.Phase = "Ready"
	base := w.DeepCopy()
	base.Status = appv1.WidgetStatus{}
	return c.Status().Patch(ctx, w, client.MergeFrom(base))
}

// Quiet: the edit comes after the deferred function in the text, but before it in time.
func DeferredPatch(ctx context.Context, c client.Client, w *appv1.Widget) (err error) {
	base := w.DeepCopy()
	defer func() {
		err = c.Status().Patch(ctx, w, client.MergeFrom(base))
	}()
	w.Status.Ready = true
	return nil
}

// Quiet: each round copies its own item before editing it.
func EachItem(ctx context.Context, c client.Client, list *appv1.WidgetList) error {
	for i := range list.Items {
		patch := client.MergeFrom(list.Items[i].DeepCopy())
		list.Items[i].Spec.Paused = true
		if err := c.Patch(ctx, &list.Items[i], patch); err != nil {
			return err
		}
	}
	return nil
}

// Quiet: the base is the object as the server has it.
func AgainstLive(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Status.Phase = "Ready"
	live := &appv1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), live); err != nil {
		return err
	}
	return c.Status().Patch(ctx, w, client.MergeFrom(live))
}

// Quiet: these patches have no base.
func WithoutBase(ctx context.Context, c client.Client, w *appv1.Widget) error {
	pause(w)
	if err := c.Patch(ctx, w, client.Merge); err != nil {
		return err
	}
	return c.Patch(ctx, w, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"replicas":0}}`)))
}

// Quiet: the edit is a callback that runs after the copy.
func ThroughCallback(ctx context.Context, c client.Client, w *appv1.Widget) error {
	return patcher.Edit(ctx, c, w, pause)
}

// Quiet: the callback cannot be resolved, and may edit.
func ThroughUnknownCallback(ctx context.Context, c client.Client, w *appv1.Widget, edit func()) error {
	base := w.DeepCopy()
	edit()
	return c.Patch(ctx, w, client.MergeFrom(base))
}

// Quiet: the base waits in a field.
func ThroughSnapshot(ctx context.Context, c client.Client, w *appv1.Widget) error {
	snapshot := patcher.Take(c, w)
	pause(w)
	return snapshot.Commit(ctx, w)
}

// Quiet: the default is meant to stay out of the patch, which has a change of its own.
func DefaultLeftOut(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Spec.Image = "registry.example.com/widget"
	base := w.DeepCopy()
	w.Labels["example.com/tier"] = "gold"
	return c.Patch(ctx, w, client.MergeFrom(base))
}
