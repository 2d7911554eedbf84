package mutatefn

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// EachService keeps the labels and one field of each object up to date, and presets another.
func EachService(ctx context.Context, c client.Client, w *appv1.Widget, specs []corev1.ServiceSpec) error {
	var errs []error
	for _, spec := range specs {
		svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: spec.ExternalName}}
		svc.Spec.Ports = spec.Ports
		_, err := controllerutil.CreateOrPatch(ctx, c, svc, func() error { // want "Spec.Ports"
			if svc.Labels == nil {
				svc.Labels = map[string]string{}
			}
			svc.Labels["widget"] = w.Name
			svc.Spec.Selector = spec.Selector
			return nil
		})
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// Switch presets a constant that is no size.
func Switch(ctx context.Context, c client.Client, w *appv1.Widget) error {
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	svc.Spec.PublishNotReadyAddresses = true
	_, err := controllerutil.CreateOrPatch(ctx, c, svc, func() error { // want "Spec.PublishNotReadyAddresses"
		svc.Spec.Selector = w.Labels
		return nil
	})
	return err
}
