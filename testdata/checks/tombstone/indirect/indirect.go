// Package indirect meets tombstones behind filters, pointers and goroutines.
package indirect

import (
	"sync"

	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
)

// ByPointer unwraps a pointer, but a tombstone is a value.
func ByPointer(i toolscache.SharedIndexInformer, m *sync.Map) {
	_, _ = i.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(o any) {
		if t, ok := o.(*toolscache.DeletedFinalStateUnknown); ok {
			o = t.Obj
		}
		m.Delete(o.(*corev1.Pod).Name) // want "panics"
	}})
}

// Unchecked ignores the outcome of its assertion.
func Unchecked(i toolscache.SharedIndexInformer, m *sync.Map) {
	_, _ = i.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(o any) {
		p, _ := o.(*corev1.Pod) // want "panics"
		m.Delete(p.Name)
	}})
}

// InGoroutine asserts in a goroutine.
func InGoroutine(i toolscache.SharedIndexInformer, m *sync.Map) {
	_, _ = i.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(o any) { go func() { m.Delete(o.(*corev1.Pod).Name) }() }}) // want "panics"
}

// PassedByFilter has a filter that lets tombstones through.
func PassedByFilter(i toolscache.SharedIndexInformer, m *sync.Map) {
	_, _ = i.AddEventHandler(toolscache.FilteringResourceEventHandler{
		FilterFunc: func(o any) bool {
			switch t := o.(type) {
			case *corev1.Pod:
				return t.Name != ""
			case toolscache.DeletedFinalStateUnknown:
				return true
			}
			return false
		},
		Handler: toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(o any) { m.Delete(o.(*corev1.Pod).Name) }}}) // want "panics"
}

// Quiet: HeldByFilter has one that keeps them out.
func HeldByFilter(i toolscache.SharedIndexInformer, m *sync.Map) {
	_, _ = i.AddEventHandler(toolscache.FilteringResourceEventHandler{
		FilterFunc: func(o any) bool {
			switch t := o.(type) {
			case *corev1.Pod:
				return t.Name != ""
			case toolscache.DeletedFinalStateUnknown:
				return false
			}
			return false
		},
		Handler: toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(o any) { m.Delete(o.(*corev1.Pod).Name) }}})
}
