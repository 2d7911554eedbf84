// Package tombstone holds delete handlers that panic on a missed delete, and look-alikes that do not.
package tombstone

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/tombstone/handlers"
)

// Controller queues the names of objects. Each method that takes an informer is a case.
type Controller struct {
	Queue workqueue.TypedInterface[string]
}

// Literal asserts in a function literal. Adds and updates never carry a tombstone.
func (c *Controller) Literal(factory informers.SharedInformerFactory) error {
	_, err := factory.Core().V1().Pods().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { c.Queue.Add(obj.(*corev1.Pod).Name) },
		UpdateFunc: func(_, obj any) { c.Queue.Add(obj.(*corev1.Pod).Name) },
		DeleteFunc: func(obj any) {
			pod := obj.(*corev1.Pod) // want "Pod"
			c.Queue.Add(pod.Name)
		},
	})
	return err
}

// MethodValue asserts in a method.
func (c *Controller) MethodValue(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandlerWithResyncPeriod(toolscache.ResourceEventHandlerFuncs{DeleteFunc: c.widgetDeleted}, time.Hour)
	return err
}

func (c *Controller) widgetDeleted(obj any) {
	w := obj.(*appv1.Widget) // want "Widget"
	c.Queue.Add(w.Name)
}

// InCallee shares a callee between adds and deletes, and asserts an interface that a tombstone lacks.
func (c *Controller) InCallee(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc:    func(obj any, _ bool) { c.enqueue(obj) },
		DeleteFunc: func(obj any) { c.enqueue(obj) },
	})
	return err
}

func (c *Controller) enqueue(obj any) {
	c.Queue.Add(obj.(metav1.Object).GetName()) // want "."
}

// InFilter asserts in a filter, which sees deletes too.
func (c *Controller) InFilter(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool {
			return obj.(*corev1.Secret).Type == corev1.SecretTypeTLS // want "Secret"
		},
		Handler: toolscache.ResourceEventHandlerFuncs{DeleteFunc: c.enqueueKey},
	})
	return err
}

// OwnType registers a handler type from another package.
func (c *Controller) OwnType(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(&handlers.Names{})
	return err
}

// Generic registers a generic adapter from another package.
func (c *Controller) Generic(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(handlers.OnDelete(func(node *corev1.Node) { c.Queue.Add(node.Name) }))
	return err
}

// ManagerInformer takes a raw informer from the manager's cache, where nothing unwraps for it.
func (c *Controller) ManagerInformer(ctx context.Context, mgr ctrl.Manager) error {
	informer, err := mgr.GetCache().GetInformer(ctx, &appv1.Gadget{})
	if err != nil {
		return err
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		c.Queue.Add(obj.(*appv1.Gadget).Name) // want "Gadget"
	}})
	return err
}

// InOptions gives the handler to the informer's constructor.
func (c *Controller) InOptions(source toolscache.ListerWatcher) toolscache.Controller {
	_, informer := toolscache.NewInformerWithOptions(toolscache.InformerOptions{
		ListerWatcher: source,
		ObjectType:    &corev1.ConfigMap{},
		Handler: toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
			c.Queue.Add(obj.(*corev1.ConfigMap).Name) // want "ConfigMap"
		}},
	})
	return informer
}
