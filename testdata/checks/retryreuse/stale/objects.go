// Package stale retries writes with a resourceVersion from before the retry.
package stale

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// ReadBefore reads once and retries only the write.
func ReadBefore(ctx context.Context, c client.Client, key client.ObjectKey) error {
	widget := &appv1.Widget{}
	if err := c.Get(ctx, key, widget); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Spec.Replicas = 3
		return c.Update(ctx, widget) // want "Widget"
	})
}

// StatusOfParameter resends the caller's object to the status subresource.
func StatusOfParameter(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Status.Phase = "Running"
		return c.Status().Update(ctx, widget) // want "Widget"
	})
}

// ReadFreshWriteOuter reads a fresh object and then writes the outer one.
func ReadFreshWriteOuter(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), fresh); err != nil {
			return err
		}
		fresh.Status = widget.Status
		return c.Status().Update(ctx, widget) // want "reads the Widget into fresh but sends widget"
	})
}

// RefreshThrowaway refreshes a copy that the next attempt does not see.
func RefreshThrowaway(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		attempt := widget.DeepCopy()
		attempt.Spec.Paused = true
		err := c.Update(ctx, attempt) // want "Widget"
		if apierrors.IsConflict(err) {
			if err := c.Get(ctx, client.ObjectKeyFromObject(widget), attempt); err != nil {
				return err
			}
		}
		return err
	})
}

// RefreshShadow refreshes a variable that shadows the one it writes.
func RefreshShadow(ctx context.Context, cs kubernetes.Interface, secret *corev1.Secret) error {
	secrets := cs.CoreV1().Secrets(secret.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := secrets.Update(ctx, secret, metav1.UpdateOptions{}) // want "Secret"
		if err != nil {
			secret, getErr := secrets.Get(ctx, secret.Name, metav1.GetOptions{})
			if getErr != nil {
				return getErr
			}
			secret.StringData = map[string]string{"rotated": "true"}
		}
		return err
	})
}

// WriteDeepCopy writes a copy of the stale object, resourceVersion included.
func WriteDeepCopy(ctx context.Context, c client.Client, deployment *appsv1.Deployment) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		paused := deployment.DeepCopy()
		paused.Spec.Paused = true
		return c.Update(ctx, paused) // want "Deployment"
	})
}

// LockedPatch makes the patch depend on the stale resourceVersion.
func LockedPatch(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		edited := widget.DeepCopy()
		edited.Spec.Paused = true
		return c.Patch(ctx, edited, client.MergeFromWithOptions(widget, client.MergeFromWithOptimisticLock{})) // want "Widget"
	})
}

// ListItem retries the write of an item that was listed before the retry.
func ListItem(ctx context.Context, c client.Client) error {
	var gadgets appv1.GadgetList
	if err := c.List(ctx, &gadgets); err != nil {
		return err
	}
	for i := range gadgets.Items {
		gadget := &gadgets.Items[i]
		err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
			gadget.Spec.Size = 0
			return c.Update(ctx, gadget) // want "Gadget"
		})
		if err != nil {
			return err
		}
	}
	return nil
}
