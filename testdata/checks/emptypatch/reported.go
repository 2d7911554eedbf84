// Package emptypatch holds merge patches whose base already has the edit, and look-alikes whose base does not.
package emptypatch

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/emptypatch/patcher"
)

// BaseIsObject patches an object against itself.
func BaseIsObject(ctx context.Context, c client.Client, w *appv1.Widget) error {
	patch := client.MergeFrom(w)
	w.Spec.Replicas = 3
	return c.Patch(ctx, w, patch) // want "Widget"
}

// BaseIsAlias copies the pointer, not the object.
func BaseIsAlias(ctx context.Context, c client.Client, w *appv1.Widget) error {
	original := w
	w.Status.Phase = "Ready"
	return c.Status().Patch(ctx, w, client.MergeFrom(original)) // want "Widget"
}

// BaseIsAddress takes the address of one variable twice.
func BaseIsAddress(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var deployment appsv1.Deployment
	if err := c.Get(ctx, key, &deployment); err != nil {
		return err
	}
	patch := client.StrategicMergeFrom(&deployment)
	deployment.Spec.Paused = true
	return c.Patch(ctx, &deployment, patch) // want "Deployment"
}

// ShallowCopyOfMap edits a map that the base shares.
func ShallowCopyOfMap(ctx context.Context, c client.Client, w *appv1.Widget) error {
	base := *w
	w.Labels["example.com/tier"] = "gold"
	return c.Patch(ctx, w, client.MergeFrom(&base)) // want "Widget"
}

// ShallowCopyOfSlice edits an element that the base shares.
func ShallowCopyOfSlice(ctx context.Context, c client.Client, deployment *appsv1.Deployment, image string) error {
	base := *deployment
	deployment.Spec.Template.Spec.Containers[0].Image = image
	return c.Patch(ctx, deployment, client.MergeFrom(&base)) // want "Deployment"
}

// CopyAfterEdit takes the base once the status has changed.
func CopyAfterEdit(ctx context.Context, c client.Client, w *appv1.Widget) error {
	now := metav1.Now()
	w.Status.LastSyncTime = &now
	w.Status.Phase = "Finished"
	patch := client.MergeFrom(w.DeepCopy())
	return c.Status().Patch(ctx, w, patch) // want "Widget"
}

// CopyInCall takes the base in the call itself, after a library helper made the edit.
func CopyInCall(ctx context.Context, c client.Client, w *appv1.Widget) error {
	controllerutil.AddFinalizer(w, "example.com/cleanup")
	return c.Patch(ctx, w, client.MergeFromWithOptions(w.DeepCopy(), client.MergeFromWithOptimisticLock{})) // want "Widget"
}

// CopyAfterHelper has the edit in a callee and the patch in a retry closure.
func CopyAfterHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		pause(w)
		base := w.DeepCopy()
		return c.Patch(ctx, w, client.MergeFrom(base)) // want "Widget"
	})
}

// CopyInDefer takes the base when the deferred function runs.
func CopyInDefer(ctx context.Context, c client.Client, w *appv1.Widget) (err error) {
	defer func() {
		err = c.Status().Patch(ctx, w, client.MergeFrom(w.DeepCopy())) // want "Widget"
	}()
	w.Status.Ready = true
	return nil
}

// CopyInWrapper edits first, and the wrapper in another package copies afterwards.
func CopyInWrapper(ctx context.Context, c client.Client, w *appv1.Widget) error {
	pause(w)
	return patcher.Save(ctx, c, w)
}

// AliasThroughWrapper passes one object as both sides.
func AliasThroughWrapper(ctx context.Context, c client.Client, w *appv1.Widget) error {
	before := w
	pause(w)
	return patcher.Between(ctx, c, before, w)
}

func pause(w *appv1.Widget) {
	w.Spec.Paused = true
}

// CopyBetweenEdits saves the second change to the status and loses the first.
func CopyBetweenEdits(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Status.Ready = true
	base := w.DeepCopy()
	w.Status.Phase = "Running"
	return c.Status().Patch(ctx, w, client.MergeFrom(base)) // want "Status.Ready"
}
