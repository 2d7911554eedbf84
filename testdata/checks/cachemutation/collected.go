package cachemutation

import (
	"context"
	"slices"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
	applisters "example.com/fixtures/generated/listers/apps/v1"
)

// ByName finds the object again in a map of its own.
func ByName(pods corelisters.PodLister, name string) error {
	all, err := pods.List(labels.Everything())
	byName := map[string]*corev1.Pod{}
	for _, pod := range all {
		byName[pod.Name] = pod
	}
	if pod, ok := byName[name]; ok {
		pod.Spec.NodeName = "" // want "Pod"
	}
	return err
}

// AllButFirst changes the objects in a piece of a shallow copy of the list.
func AllButFirst(pods corelisters.PodLister) error {
	all, err := pods.List(labels.Everything())
	for _, pod := range slices.Clone(all)[1:] {
		pod.Spec.NodeName = "" // want "Pod"
	}
	return err
}

// InGoroutine makes the change in a goroutine for each object.
func InGoroutine(pods corelisters.PodLister) error {
	all, err := pods.List(labels.Everything())
	for _, pod := range all {
		go func() {
			pod.Spec.NodeName = "" // want "Pod"
		}()
	}
	return err
}

// ConditionOfShallowCopy overwrites an element of the list that a copy of the status shares.
func ConditionOfShallowCopy(widgets applisters.WidgetLister, key client.ObjectKey) error {
	w, err := widgets.Widgets(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	status := w.Status
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Ready"}) // want "Widget"
	return nil
}

// FilteredInPlace moves the elements of the cache's slice.
func FilteredInPlace(widgets applisters.WidgetLister, key client.ObjectKey) ([]string, error) {
	w, err := widgets.Widgets(key.Namespace).Get(key.Name)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(w.Finalizers, func(name string) bool { return name == "" }), nil // want "Widget"
}

// ThroughAccessor changes the metadata of whatever a store holds.
func ThroughAccessor(store toolscache.Store, key string) error {
	obj, _, err := store.GetByKey(key)
	if err != nil {
		return err
	}
	accessor, err := meta.Accessor(obj)
	if err == nil {
		accessor.SetLabels(nil) // want "."
	}
	return err
}

// OnSecondAttempt goes on with the lister's object after a conflict.
func OnSecondAttempt(ctx context.Context, cs versioned.Interface, widgets applisters.WidgetLister, w *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Status.Ready = true // want "Widget"
		_, err := cs.AppsV1().Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{})
		if latest, getErr := widgets.Widgets(w.Namespace).Get(w.Name); err != nil && getErr == nil {
			w = latest
		}
		return err
	})
}

func forgetStage(_ context.Context, obj client.Object) []reconcile.Request {
	delete(obj.GetLabels(), "stage") // want "."
	return nil
}

// Counted has a wrapper between the watch and its map function.
func Counted(calls *atomic.Int64) handler.EventHandler {
	count := func(inner handler.MapFunc) handler.MapFunc {
		return func(ctx context.Context, obj client.Object) []reconcile.Request {
			calls.Add(1)
			return inner(ctx, obj)
		}
	}
	return handler.EnqueueRequestsFromMapFunc(count(forgetStage))
}

// Quiet: the lists and the map are the function's own, though their elements are not.
func ByNode(pods corelisters.PodLister) (map[string][]*corev1.Pod, error) {
	all, err := pods.List(labels.Everything())
	all = slices.DeleteFunc(all, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == "" })
	byNode := map[string][]*corev1.Pod{}
	for _, pod := range all {
		byNode[pod.Spec.NodeName] = append(byNode[pod.Spec.NodeName], pod)
	}
	for _, list := range byNode {
		slices.Reverse(list)
	}
	return byNode, err
}
