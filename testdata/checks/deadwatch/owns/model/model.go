// Package model builds the objects that the controllers of package owns create.
package model

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// Service returns a Service with a plain owner reference.
func Service(w *appv1.Widget, scheme *runtime.Scheme) (*corev1.Service, error) {
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	return svc, controllerutil.SetOwnerReference(w, svc, scheme)
}
