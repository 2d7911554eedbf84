package tombstone

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/tombstone/handlers"
)

func onDelete(informer toolscache.SharedIndexInformer, handle func(any)) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: handle})
	return err
}

// Quiet: the tombstone is opened when the checked assertion fails.
func (c *Controller) Fallback(informer toolscache.SharedIndexInformer) error {
	return onDelete(informer, func(obj any) {
		pod, ok := obj.(*corev1.Pod)
		if !ok {
			pod = obj.(toolscache.DeletedFinalStateUnknown).Obj.(*corev1.Pod)
		}
		c.Queue.Add(pod.Name)
	})
}

// Quiet: the variable is replaced by the tombstone's object first.
func (c *Controller) UnwrappedFirst(informer toolscache.SharedIndexInformer) error {
	return onDelete(informer, func(obj any) {
		if tombstone, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
			obj = tombstone.Obj
		}
		c.Queue.Add(obj.(*corev1.Pod).Name)
	})
}

// Quiet: another package unwraps.
func (c *Controller) UnwrappedByHelper(informer toolscache.SharedIndexInformer) error {
	return onDelete(informer, func(obj any) {
		c.Queue.Add(handlers.Unwrap(obj).(*corev1.Pod).Name)
	})
}

// Quiet: the tombstone has a case of its own.
func (c *Controller) TypeSwitch(informer toolscache.SharedIndexInformer) error {
	return onDelete(informer, func(obj any) {
		switch deleted := obj.(type) {
		case toolscache.DeletedFinalStateUnknown:
			c.Queue.Add(deleted.Key)
		default:
			c.Queue.Add(obj.(*corev1.Pod).Name)
		}
	})
}

// Quiet: the library's key function knows tombstones.
func (c *Controller) ByKey(informer toolscache.SharedIndexInformer) error {
	return onDelete(informer, c.enqueueKey)
}

func (c *Controller) enqueueKey(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.Queue.Add(key)
	}
}

// Quiet: what is asserted is not the event's object.
func (c *Controller) OtherValue(informer toolscache.SharedIndexInformer, owners *sync.Map) error {
	return onDelete(informer, func(obj any) {
		key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj)
		if err != nil {
			return
		}
		if owner, ok := owners.Load(key); ok {
			c.Queue.Add(owner.(*appv1.Widget).Name)
		}
	})
}

// Quiet: the filter keeps tombstones from the handler.
func (c *Controller) BehindFilter(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool {
			_, ok := obj.(*corev1.Pod)
			return ok
		},
		Handler: toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { c.Queue.Add(obj.(*corev1.Pod).Name) }},
	})
	return err
}

// Quiet: controller-runtime unwraps before it calls predicates and handlers.
func WithBuilder(mgr ctrl.Manager, r reconcile.Reconciler) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{DeleteFunc: func(e event.DeleteEvent) bool {
			return !e.Object.(*appv1.Widget).Spec.Paused
		}})).
		Watches(&appv1.Gadget{}, handler.Funcs{
			DeleteFunc: func(_ context.Context, e event.DeleteEvent, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) {
				g := e.Object.(*appv1.Gadget)
				queue.Add(ctrl.Request{NamespacedName: client.ObjectKey{Namespace: g.Namespace, Name: g.Spec.WidgetName}})
			},
		}).
		Complete(r)
}
