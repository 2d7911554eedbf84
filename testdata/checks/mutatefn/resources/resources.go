// Package resources builds and applies the objects of the other mutatefn fixtures.
package resources

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// Service returns the whole desired Service.
func Service(w *appv1.Widget) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name},
		Spec: corev1.ServiceSpec{
			Selector: map[string]string{"app": w.Name},
			Ports:    []corev1.ServicePort{{Port: 8080}},
		},
	}
}

// EmptyService returns a Service that has only its name.
func EmptyService(w *appv1.Widget) *corev1.Service {
	return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
}

// FillService returns the mutate function for svc.
func FillService(svc *corev1.Service, w *appv1.Widget) controllerutil.MutateFn {
	return func() error {
		desired := Service(w)
		svc.Spec.Selector = desired.Spec.Selector
		svc.Spec.Ports = desired.Spec.Ports
		return nil
	}
}

// Apply sets nothing but the owner, whatever its caller has filled in.
func Apply[T client.Object](ctx context.Context, c client.Client, owner client.Object, obj T) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, obj, func() error { // want "ConfigMap"
		return controllerutil.SetControllerReference(owner, obj, c.Scheme())
	})
	return err
}

// Quiet: Ensure runs its caller's mutate function too.
func Ensure(ctx context.Context, c client.Client, owner, obj client.Object, mutate func() error) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, obj, func() error {
		if err := mutate(); err != nil {
			return err
		}
		return controllerutil.SetControllerReference(owner, obj, c.Scheme())
	})
	return err
}
