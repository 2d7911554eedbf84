// Package edit holds callees of the other cachemutation fixtures.
package edit

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	appv1 "example.com/fixtures/api/v1"
)

// MarkSeen is given an object of the cache.
func MarkSeen(obj metav1.Object) {
	obj.SetAnnotations(map[string]string{"example.com/seen": "true"}) // want "."
}

// Adopt is generic, and is given an object of the cache.
func Adopt[T metav1.Object](obj T, owner metav1.OwnerReference) T {
	obj.SetOwnerReferences([]metav1.OwnerReference{owner}) // want "."
	return obj
}

// Quiet: Pause is only ever given copies.
func Pause(w *appv1.Widget) {
	w.Spec.Paused = true
}

// Quiet: Paused copies before it edits.
func Paused(w *appv1.Widget) *appv1.Widget {
	w = w.DeepCopy()
	w.Spec.Paused = true
	return w
}
