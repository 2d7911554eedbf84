package tombstone

import (
	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
)

// Panicking can be given the unwrapping.
func (c *Controller) Panicking(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		pod := obj.(*corev1.Pod) // want "panics"
		c.Queue.Add(pod.Name)
	}})
	return err
}

// Ignoring can too.
func (c *Controller) Ignoring(informer toolscache.SharedIndexInformer) error {
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		pod, ok := obj.(*corev1.Pod) // want "ignored"
		if !ok {
			return
		}
		c.Queue.Add(pod.Name)
	}})
	return err
}
