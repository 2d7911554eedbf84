package tombstone

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Checked ignores what is not a Pod.
func (c *Controller) Checked(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok { // want "ignored"
			c.Queue.Add(pod.Name)
		}
	}})
	return err
}

// Forgetting leaves an entry behind.
func (c *Controller) Forgetting(informer toolscache.SharedIndexInformer, known map[string]bool) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		deleted, ok := obj.(metav1.Object) // want "ignored"
		if !ok {
			utilruntime.HandleError(fmt.Errorf("unexpected %T", obj))
			return
		}
		delete(known, deleted.GetName())
	}})
	return err
}

// ByPlainKey uses the key function that does not know tombstones.
func (c *Controller) ByPlainKey(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if key, err := toolscache.MetaNamespaceKeyFunc(obj); err == nil { // want "ignored"
			c.Queue.Add(key)
		}
	}})
	return err
}

// ByPointer looks for a pointer, but a tombstone is a value.
func (c *Controller) ByPointer(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		switch deleted := obj.(type) { // want "ignored"
		case *corev1.Pod:
			c.Queue.Add(deleted.Name)
		case *toolscache.DeletedFinalStateUnknown:
			c.Queue.Add(deleted.Key)
		}
	}})
	return err
}

// Quiet: only a log line is lost.
func (c *Controller) Logging(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok {
			ctrl.Log.Info("deleted", "name", pod.Name)
		}
	}})
	return err
}

// Quiet: whatever is not known to be irrelevant starts a full pass.
func (c *Controller) FullPass(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok && pod.Namespace != "shop" {
			return
		}
		c.Queue.Add("all")
	}})
	return err
}
