// Package maskedconflict holds retries that never see the conflict they wait for, and look-alikes that do.
package maskedconflict

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Formatted flattens the conflict to text.
func Formatted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		if err := c.Update(ctx, w); err != nil {
			return fmt.Errorf("pausing: %v", err) // want "."
		}
		return nil
	})
}

// SecondVerb has other verbs, which the fix leaves alone, as it does the error of the Get.
func SecondVerb(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return fmt.Errorf("reading %v: %v", key, err)
		}
		w.Status.Phase = "Ready"
		if err := c.Status().Update(ctx, w); err != nil {
			return fmt.Errorf("marking %v 100%% ready: %v (phase %v)", key, err, w.Status.Phase) // want "."
		}
		return nil
	})
}

// OnErrorIsConflict spells RetryOnConflict out, and patches with a lock.
func OnErrorIsConflict(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsConflict, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		patch := client.MergeFromWithOptions(w.DeepCopy(), client.MergeFromWithOptimisticLock{})
		w.Spec.Replicas++
		if err := c.Patch(ctx, w, patch); err != nil {
			return fmt.Errorf(`scaling "%s": %v`, key.Name, err) // want "."
		}
		return nil
	})
}

// DynamicClient writes through the dynamic client.
func DynamicClient(ctx context.Context, dyn dynamic.Interface, key client.ObjectKey) error {
	widgets := dyn.Resource(appv1.GroupVersion.WithResource("widgets")).Namespace(key.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w, err := widgets.Get(ctx, key.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		w.SetFinalizers(nil)
		if _, err := widgets.Update(ctx, w, metav1.UpdateOptions{}); err != nil {
			return fmt.Errorf("releasing: %v", err) // want "."
		}
		return nil
	})
}

// HandWritten tests for a conflict that its helper has hidden.
func HandWritten(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var err error
	for range 5 {
		if err = resume(ctx, c, key); !apierrors.IsConflict(err) {
			return err
		}
	}
	return err
}

func resume(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = false
	if err := c.Update(ctx, w); err != nil {
		return fmt.Errorf("resuming: %v", err) // want "."
	}
	return nil
}
