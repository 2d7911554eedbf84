package quiet

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// FreshVersion gives the outer object the current resourceVersion.
func FreshVersion(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(widget), current); err != nil {
			return err
		}
		widget.ResourceVersion = current.ResourceVersion
		return c.Status().Update(ctx, widget)
	})
}

// FreshVersionDynamic does the same through the dynamic client and the accessors.
func FreshVersionDynamic(ctx context.Context, resource dynamic.ResourceInterface, obj *unstructured.Unstructured) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current, err := resource.Get(ctx, obj.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		obj.SetResourceVersion(current.GetResourceVersion())
		_, err = resource.Update(ctx, obj, metav1.UpdateOptions{})
		return err
	})
}

// NoVersion writes an object that was never read, which is unconditional.
func NoVersion(ctx context.Context, c client.Client, key client.ObjectKey) error {
	config := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name},
		Data:       map[string]string{"mode": "active"},
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Update(ctx, config)
	})
}

// ClearedVersion removes the resourceVersion.
func ClearedVersion(ctx context.Context, c client.Client, config *corev1.ConfigMap) error {
	config.ResourceVersion = ""
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Update(ctx, config)
	})
}

// Create can conflict on a ResourceQuota, and then resending is right.
func Create(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Create(ctx, pod)
	})
}

// UnlockedPatch sends no resourceVersion.
func UnlockedPatch(ctx context.Context, c client.Client, widget *appv1.Widget) error {
	base := widget.DeepCopy()
	widget.Spec.Paused = true
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Patch(ctx, widget, client.MergeFrom(base))
	})
}
