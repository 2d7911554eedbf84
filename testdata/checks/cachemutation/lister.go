// Package cachemutation holds changes to objects that an informer's cache shares, and look-alikes that change a copy.
package cachemutation

import (
	"context"
	"maps"
	"sort"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/cachemutation/edit"
	"example.com/fixtures/generated/clientset/versioned"
	applisters "example.com/fixtures/generated/listers/apps/v1"
)

const finalizer = "example.com/cleanup"

// Controller is written against listers and a clientset.
type Controller struct {
	Clientset versioned.Interface
	Widgets   applisters.WidgetLister
	Pods      corelisters.PodLister
}

// AppendFinalizer assigns to a field of a generated lister's object.
func (c *Controller) AppendFinalizer(ctx context.Context, namespace, name string) error {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return err
	}
	w.Finalizers = append(w.Finalizers, finalizer) // want "Widget"
	_, err = c.Clientset.AppsV1().Widgets(namespace).Update(ctx, w, metav1.UpdateOptions{})
	return err
}

// TwoChanges is one fault, reported at the first change.
func (c *Controller) TwoChanges(namespace, name string) error {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return err
	}
	w.Status.Attempts++ // want "Widget"
	w.Status.Phase = "Retrying"
	return nil
}

// LabelEach writes to a map of each listed object.
func (c *Controller) LabelEach() error {
	pods, err := c.Pods.List(labels.Everything())
	if err != nil {
		return err
	}
	for _, pod := range pods {
		pod.Labels["example.com/counted"] = "true" // want "Pod"
	}
	return nil
}

// DeleteThroughGetter deletes from the map that a getter returns.
func (c *Controller) DeleteThroughGetter(namespace, name string) error {
	pod, err := c.Pods.Pods(namespace).Get(name)
	if err != nil {
		return err
	}
	annotations := pod.GetAnnotations()
	delete(annotations, "example.com/drain") // want "Pod"
	return nil
}

// ShallowCopy writes to a map that the copy still shares.
func (c *Controller) ShallowCopy(namespace, name string) (*appv1.Widget, error) {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return nil, err
	}
	copied := *w
	delete(copied.Spec.Options, "mode") // want "Widget"
	return &copied, nil
}

// LibraryHelper changes the object through a library function.
func (c *Controller) LibraryHelper(namespace, name string) error {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Deployed"}) // want "Widget"
	return nil
}

// SortInPlace reorders a slice of the object.
func (c *Controller) SortInPlace(namespace, name string) ([]string, error) {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return nil, err
	}
	sort.Strings(w.Finalizers) // want "Widget"
	return w.Finalizers, nil
}

// CopyTooLate copies after the change.
func (c *Controller) CopyTooLate(namespace, name string) (*appv1.Widget, error) {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return nil, err
	}
	controllerutil.AddFinalizer(w, finalizer) // want "Widget"
	return w.DeepCopy(), nil
}

// Sync passes the object down two calls and into a retry closure, whose first attempt changes it.
func (c *Controller) Sync(ctx context.Context, namespace, name string) error {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return err
	}
	return c.aggregate(ctx, w)
}

func (c *Controller) aggregate(ctx context.Context, w *appv1.Widget) error {
	return c.saveStatus(ctx, w, appv1.WidgetStatus{Replicas: w.Spec.Replicas})
}

func (c *Controller) saveStatus(ctx context.Context, w *appv1.Widget, status appv1.WidgetStatus) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w.Status = status // want "Widget"
		_, err := c.Clientset.AppsV1().Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{})
		if err == nil {
			return nil
		}
		if latest, err := c.Widgets.Widgets(w.Namespace).Get(w.Name); err == nil {
			w = latest.DeepCopy()
		}
		return err
	})
}

// InOtherPackage gets the object from a wrapper, and has it changed through an interface in another package.
func (c *Controller) InOtherPackage(key string) error {
	w, err := c.byKey(key)
	if err != nil {
		return err
	}
	edit.MarkSeen(w)
	return nil
}

func (c *Controller) byKey(key string) (*appv1.Widget, error) {
	namespace, name, err := toolscache.SplitMetaNamespaceKey(key)
	if err != nil {
		return nil, err
	}
	return c.Widgets.Widgets(namespace).Get(name)
}

// InGenericCallee has it changed in a generic function.
func (c *Controller) InGenericCallee(namespace, name string, owner metav1.OwnerReference) (*corev1.Pod, error) {
	pod, err := c.Pods.Pods(namespace).Get(name)
	if err != nil {
		return nil, err
	}
	return edit.Adopt(pod, owner), nil
}

// Quiet: the variable is pointed at a copy first.
func (c *Controller) CopyFirst(key string) (*appv1.Widget, error) {
	w, err := c.byKey(key)
	if err != nil {
		return nil, err
	}
	w = w.DeepCopy()
	w.Status.Phase = "Ready"
	edit.Pause(w)
	return w, nil
}

// Quiet: the callee copies.
func (c *Controller) CalleeCopies(key string) (*appv1.Widget, error) {
	w, err := c.byKey(key)
	if err != nil {
		return nil, err
	}
	paused := edit.Paused(w)
	paused.Spec.Replicas = 0
	return paused, nil
}

// Quiet: a field held by value belongs to the shallow copy alone.
func (c *Controller) ShallowCopyOfScalar(key string) (*appv1.Widget, error) {
	w, err := c.byKey(key)
	if err != nil {
		return nil, err
	}
	copied := *w
	copied.Spec.Replicas = 0
	status := w.Status
	status.Phase = "Stopped"
	copied.Status = status
	return &copied, nil
}

// Quiet: the map and the status are cloned before they are changed.
func (c *Controller) ClonedParts(key string) (map[string]string, *appv1.WidgetStatus, error) {
	w, err := c.byKey(key)
	if err != nil {
		return nil, nil, err
	}
	options := maps.Clone(w.Spec.Options)
	delete(options, "mode")
	status := w.Status.DeepCopy()
	meta.RemoveStatusCondition(&status.Conditions, "Ready")
	return options, status, nil
}

// Quiet: the slice that List returns is the caller's, though its elements are not.
func (c *Controller) SortResult() ([]*corev1.Pod, error) {
	pods, err := c.Pods.List(labels.Everything())
	if err != nil {
		return nil, err
	}
	sort.Slice(pods, func(i, j int) bool { return pods[i].Name < pods[j].Name })
	for i, pod := range pods {
		pods[i] = pod.DeepCopy()
	}
	return pods, nil
}

// Quiet: the loop variable is a copy of the container.
func (c *Controller) RangeByValue(namespace, name string) ([]corev1.Container, error) {
	pod, err := c.Pods.Pods(namespace).Get(name)
	if err != nil {
		return nil, err
	}
	var containers []corev1.Container
	for _, container := range pod.Spec.Containers {
		container.Name += "-debug"
		containers = append(containers, container)
	}
	return containers, nil
}

// Quiet: the branch that changes the object has made a new one.
func (c *Controller) NewWhenMissing(namespace, name string) (*appv1.Widget, error) {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if apierrors.IsNotFound(err) {
		w = &appv1.Widget{}
		w.Namespace, w.Name = namespace, name
		return w, nil
	}
	return w, err
}

// Quiet: a clientset's reply is the caller's own.
func (c *Controller) ReplyOfClientset(ctx context.Context, key string) (*appv1.Widget, error) {
	w, err := c.byKey(key)
	if err != nil {
		return nil, err
	}
	w, err = c.Clientset.AppsV1().Widgets(w.Namespace).Get(ctx, w.Name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	w.Status.Phase = "Ready"
	return w, nil
}

// copyingLister has the interface of a lister, and hands out copies.
type copyingLister struct{ corelisters.NodeLister }

func (l copyingLister) Get(name string) (*corev1.Node, error) {
	node, err := l.NodeLister.Get(name)
	return node.DeepCopy(), err
}

// Quiet: the lister is the project's own, and copies.
func FromCopyingLister(shared corelisters.NodeLister, name string) (*corev1.Node, error) {
	var nodes corelisters.NodeLister = copyingLister{shared}
	node, err := nodes.Get(name)
	if err != nil {
		return nil, err
	}
	node.Spec.Unschedulable = true
	return node, nil
}
