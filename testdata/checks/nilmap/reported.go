// Package nilmap writes to the maps of objects.
package nilmap

import (
	"context"
	"errors"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

// Annotate writes straight after the read.
func Annotate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Annotations["seen"] = "true" // want "the Widget's Annotations is nil when it has no entries"
	return c.Update(ctx, obj)
}

// ThroughGetter takes the map from its accessor.
func ThroughGetter(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	labels := obj.GetLabels()
	labels["tier"] = "web" // want "Widget's Labels"
	obj.SetLabels(labels)
	return c.Update(ctx, obj)
}

// Merge copies entries into the data.
func Merge(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.ConfigMap{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	maps.Copy(obj.Data, map[string]string{"mode": "fast"}) // want "ConfigMap's Data"
	return c.Update(ctx, obj)
}

// IfDifferent looks at the entry, which a nil map allows.
func IfDifferent(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if obj.Labels["tier"] == "web" {
		return nil
	}
	obj.Labels["tier"] = "web" // want "Widget's Labels"
	return c.Update(ctx, obj)
}

// InHelper hands the object on.
func InHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	mark(obj)
	return c.Update(ctx, obj)
}

func mark(obj client.Object) {
	obj.GetAnnotations()["marked"] = "true" // want "Widget's Annotations"
}

// MapInHelper hands the map on.
func MapInHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	put(obj.Labels, "tier", "web")
	return c.Update(ctx, obj)
}

func put(entries map[string]string, key, value string) {
	entries[key] = value // want "Widget's Labels"
}

// ReadAgain makes the map, and then reads over it.
func ReadAgain(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if obj.Labels == nil {
		obj.Labels = map[string]string{}
	}
	obj.Labels["tier"] = "web"
	if err := c.Update(ctx, obj); !apierrors.IsConflict(err) {
		return err
	}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Labels["tier"] = "web" // want "Widget's Labels"
	return c.Update(ctx, obj)
}

// Built has a literal with labels, but no annotations.
func Built(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := newConfigMap(key)
	obj.Labels["tier"] = "web"
	obj.Annotations["made"] = "here" // want "the ConfigMap was built without Annotations"
	return c.Create(ctx, obj)
}

func newConfigMap(key client.ObjectKey) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key.Name, Namespace: key.Namespace, Labels: map[string]string{}}}
}

// Mutate fails the first time, when there is no Secret yet.
func Mutate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: key.Name, Namespace: key.Namespace}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, obj, func() error {
		obj.Data["token"] = []byte("t") // want "built without Data"
		return nil
	})
	return err
}

// Typed reads through a clientset.
func Typed(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	read, err := c.CoreV1().Services(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	obj := read.DeepCopy()
	obj.Annotations["seen"] = "true" // want "Service's Annotations"
	_, err = c.CoreV1().Services(key.Namespace).Update(ctx, obj, metav1.UpdateOptions{})
	return err
}

// Defaulter is a webhook.
type Defaulter struct{}

func (Defaulter) Default(_ context.Context, obj runtime.Object) error {
	pod, ok := obj.(*corev1.Pod)
	if !ok {
		return errors.New("not a Pod")
	}
	pod.Labels["injected"] = "true" // want "Pod's Labels"
	return nil
}

// UnlessPaused asks a helper that knows nothing of the map.
func UnlessPaused(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if isPaused(obj) {
		return nil
	}
	obj.Annotations["seen"] = "true" // want "Widget's Annotations"
	return c.Update(ctx, obj)
}

func isPaused(w *v1.Widget) bool { return w.Spec.Paused }

// Chosen writes to the objects that a helper has picked from a list.
func Chosen(ctx context.Context, c client.Client) error {
	widgets, err := running(ctx, c)
	for _, w := range widgets {
		w.Annotations["running"] = "true" // want "Widget's Annotations"
		err = errors.Join(err, c.Update(ctx, &w))
	}
	return err
}

func running(ctx context.Context, c client.Client) ([]v1.Widget, error) {
	var list v1.WidgetList
	if err := c.List(ctx, &list); err != nil {
		return nil, err
	}
	chosen := []v1.Widget{}
	for _, w := range list.Items {
		if !w.Spec.Paused {
			chosen = append(chosen, w)
		}
	}
	return chosen, nil
}

// Retried makes the map, and reads over it in a loop.
func Retried(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	if pod.Labels == nil {
		pod.Labels = map[string]string{}
	}
	pod.Labels["tier"] = "web"
	err := c.Update(ctx, pod)
	for err != nil {
		if apierrors.IsTooManyRequests(err) && ctx.Err() != nil {
			return err
		}
		if err = c.Get(ctx, client.ObjectKeyFromObject(pod), pod); err != nil {
			continue
		}
		pod.Labels["tier"] = "web" // want "Pod's Labels"
		err = c.Update(ctx, pod)
	}
	return nil
}
