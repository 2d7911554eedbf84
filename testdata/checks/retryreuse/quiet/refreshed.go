// Package quiet holds retries that work.
package quiet

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
	applisters "example.com/fixtures/generated/listers/apps/v1"
)

// ReadInside reads a new object on every attempt.
func ReadInside(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget := &appv1.Widget{}
		if err := c.Get(ctx, key, widget); err != nil {
			return err
		}
		widget.Spec.Replicas = 3
		return c.Update(ctx, widget)
	})
}

// ReadIntoOuter overwrites the outer object before it decides whether to write.
func ReadIntoOuter(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil {
			return err
		}
		if !controllerutil.AddFinalizer(widget, "apps.example.com/cleanup") {
			return nil
		}
		return c.Update(ctx, widget)
	})
}

// AfterFailure refreshes the object once a write has failed.
func AfterFailure(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Spec.Paused = true
		err := c.Update(ctx, widget)
		if apierrors.IsConflict(err) {
			if err := c.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil {
				return err
			}
		}
		return err
	})
}

// Reassigned points the outer variable at a fresh object after a failure.
func Reassigned(ctx context.Context, cs versioned.Interface, widget *appv1.Widget) error {
	widgets := cs.AppsV1().Widgets(widget.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Spec.Paused = true
		_, err := widgets.Update(ctx, widget, metav1.UpdateOptions{})
		if err == nil {
			return nil
		}
		if latest, getErr := widgets.Get(ctx, widget.Name, metav1.GetOptions{}); getErr == nil {
			widget = latest
		}
		return err
	})
}

// LaterAttempts saves the read on the first attempt.
func LaterAttempts(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	first := true
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if !first {
			if err := c.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil {
				return err
			}
		}
		first = false
		widget.Spec.Paused = true
		return c.Update(ctx, widget)
	})
}

// LaterIterations does the same in a loop.
func LaterIterations(ctx context.Context, c client.Client, widget *appv1.Widget) (err error) {
	for attempt := 0; attempt < 5; attempt++ {
		if attempt > 0 {
			if err := c.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil {
				return err
			}
		}
		widget.Spec.Paused = true
		if err = c.Update(ctx, widget); !apierrors.IsConflict(err) {
			break
		}
	}
	return err
}

func reload[T client.Object](ctx context.Context, c client.Reader, obj T) error {
	return c.Get(ctx, client.ObjectKeyFromObject(obj), obj)
}

// InHelper refreshes the object in a helper.
func InHelper(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := reload(ctx, c, widget); err != nil {
			return err
		}
		widget.Spec.Paused = true
		return c.Update(ctx, widget)
	})
}

// CopiedInto copies a fresh object over the outer one.
func CopiedInto(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), fresh); err != nil {
			return err
		}
		fresh.DeepCopyInto(widget)
		widget.Spec.Paused = true
		return c.Update(ctx, widget)
	})
}

// FromLister takes each attempt's object from a lister.
func FromLister(ctx context.Context, cs versioned.Interface, lister applisters.WidgetLister, namespace, name string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		cached, err := lister.Widgets(namespace).Get(name)
		if err != nil {
			return err
		}
		widget := cached.DeepCopy()
		widget.Status.Ready = true
		_, err = cs.AppsV1().Widgets(namespace).UpdateStatus(ctx, widget, metav1.UpdateOptions{})
		return err
	})
}

// CreateOrUpdate reads the object itself.
func CreateOrUpdate(ctx context.Context, c client.Client, service *corev1.Service) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := controllerutil.CreateOrUpdate(ctx, c, service, func() error {
			service.Spec.Type = corev1.ServiceTypeClusterIP
			return nil
		})
		return err
	})
}

// UnknownRefresh hands the object to code that may well refresh it.
func UnknownRefresh(ctx context.Context, c client.Client, widget *appv1.Widget, prepare func(client.Object) error) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := prepare(widget); err != nil {
			return err
		}
		return c.Update(ctx, widget)
	})
}
