package maskedconflict

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
	applisters "example.com/fixtures/generated/listers/apps/v1"
)

// Aggregated returns the conflict in an aggregate, which IsConflict does not open.
func Aggregated(ctx context.Context, c client.Client, namespace string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		var widgets appv1.WidgetList
		if err := c.List(ctx, &widgets, client.InNamespace(namespace)); err != nil {
			return err
		}
		var errs []error
		for i := range widgets.Items {
			widgets.Items[i].Spec.Paused = true
			if err := c.Update(ctx, &widgets.Items[i]); err != nil {
				errs = append(errs, err)
			}
		}
		return utilerrors.NewAggregate(errs) // want "."
	})
}

// Logged logs the conflict and reports success.
func Logged(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Status.Phase = "Ready"
		if err := c.Status().Update(ctx, w); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "saving the status")
			return nil // want "."
		}
		return nil
	})
}

// RefreshedThenNil prepares the next attempt, and then ends the retry.
func RefreshedThenNil(ctx context.Context, cs versioned.Interface, lister applisters.WidgetLister, w *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Status.Phase = "Ready"
		_, err := cs.AppsV1().Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{})
		if err == nil {
			return nil
		}
		latest, getErr := lister.Widgets(w.Namespace).Get(w.Name)
		if getErr == nil {
			w = latest.DeepCopy()
			return nil // want "."
		}
		return getErr
	})
}

// ErrorText formats the error's text, so changing the verb would not help.
func ErrorText(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		w.Spec.Paused = true
		if err := c.Update(ctx, w); err != nil {
			return fmt.Errorf("pausing: %v", err.Error()) // want "."
		}
		return nil
	})
}

// Scaler's attempt is a method value that makes a new error from the text.
type Scaler struct {
	Client client.Client
	Key    client.ObjectKey
}

func (s *Scaler) Scale() error {
	return retry.RetryOnConflict(retry.DefaultRetry, s.attempt)
}

func (s *Scaler) attempt() error {
	w := &appv1.Widget{}
	if err := s.Client.Get(context.TODO(), s.Key, w); err != nil {
		return err
	}
	w.Spec.Replicas++
	if err := s.Client.Update(context.TODO(), w); err != nil {
		return errors.New("scaling: " + err.Error()) // want "."
	}
	return nil
}
