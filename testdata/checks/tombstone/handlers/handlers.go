// Package handlers holds event handlers that the other tombstone fixtures register.
package handlers

import (
	"sync"

	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
)

// Names keeps the names of Services, as a toolscache.ResourceEventHandler.
type Names struct{ seen sync.Map }

func (n *Names) OnAdd(obj any, _ bool) { n.seen.Store(obj.(*corev1.Service).Name, true) }

func (n *Names) OnUpdate(_, _ any) {}

func (n *Names) OnDelete(obj any) {
	n.seen.Delete(obj.(*corev1.Service).Name) // want "Service"
}

// OnDelete adapts a typed callback, and forgets tombstones.
func OnDelete[T any](callback func(T)) toolscache.ResourceEventHandler {
	return toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		callback(obj.(T)) // want "."
	}}
}

// Unwrap returns the object in a tombstone, or obj if it is none.
func Unwrap(obj any) any {
	if tombstone, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
		return tombstone.Obj
	}
	return obj
}
