package cachemutation

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic/dynamicinformer"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	applisters "example.com/fixtures/generated/listers/apps/v1"
)

// TwoParts changes two parts of one object, and each is reported.
func (c *Controller) TwoParts(namespace, name string) error {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return err
	}
	w.ManagedFields = nil     // want "Widget"
	delete(w.Labels, "stage") // want "Widget"
	return nil
}

// session holds the object of one sync.
type session struct {
	widgets applisters.WidgetLister
	widget  *appv1.Widget
}

func (s *session) load(namespace, name string) (err error) {
	s.widget, err = s.widgets.Widgets(namespace).Get(name)
	return err
}

func (s *session) finish() {
	s.widget.Status.Phase = "Done" // want "Widget"
}

// InStruct keeps the object in a struct between the read and the change.
func (c *Controller) InStruct(namespace, name string) error {
	s := &session{widgets: c.Widgets}
	if err := s.load(namespace, name); err != nil {
		return err
	}
	s.finish()
	return nil
}

func stop(w *appv1.Widget) {
	w.Spec.Replicas = 0 // want "Widget"
}

func each(widgets []*appv1.Widget, visit func(*appv1.Widget)) {
	for _, w := range widgets {
		visit(w)
	}
}

// ThroughVariable has the change made by a function that is passed on.
func (c *Controller) ThroughVariable() error {
	widgets, err := c.Widgets.List(labels.Everything())
	visit := stop
	each(widgets, visit)
	return err
}

// WithoutDeepCopy writes to a map that the client has not copied.
func WithoutDeepCopy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var w appv1.Widget
	if err := c.Get(ctx, key, &w, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	w.Spec.Paused = true      // Quiet: the struct itself is a copy.
	delete(w.Labels, "stage") // want "Widget"
	return nil
}

// Converted changes an unstructured object through the map that a conversion hands back.
func Converted(factory dynamicinformer.DynamicSharedInformerFactory, name string) error {
	cached, err := factory.ForResource(appv1.GroupVersion.WithResource("clusterconfigs")).Lister().Get(name)
	if err != nil {
		return err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(cached)
	if err != nil {
		return err
	}
	(&unstructured.Unstructured{Object: content}).SetLabels(nil) // want "."
	return nil
}

// Quiet: the conversion of a typed object makes a new map.
func (c *Controller) ConvertedTyped(namespace, name string) error {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(w)
	delete(content, "status")
	return err
}

// Quiet: an object that goes through a channel is not followed.
func (c *Controller) ThroughChannel(namespace, name string, pending chan *appv1.Widget) error {
	w, err := c.Widgets.Widgets(namespace).Get(name)
	if err != nil {
		return err
	}
	pending <- w
	(<-pending).Spec.Paused = true
	return nil
}

// Quiet: the cache has let go of a deleted object.
func OnDelete(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if gone, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
			obj = gone.Obj
		}
		if w, ok := obj.(*appv1.Widget); ok {
			w.Status.Phase = "Gone"
		}
	}})
	return err
}
