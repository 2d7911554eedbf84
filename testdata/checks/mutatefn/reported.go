// Package mutatefn holds desired state that CreateOrUpdate and CreateOrPatch read over, and look-alikes that survive.
package mutatefn

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/mutatefn/resources"
)

// InLiteral has the state in the literal and an empty mutate function.
func InLiteral(ctx context.Context, c client.Client, sizes map[string]int32) error {
	for name, size := range sizes {
		g := appv1.Gadget{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name},
			Spec:       appv1.GadgetSpec{Size: size},
		}
		if _, err := controllerutil.CreateOrUpdate(ctx, c, &g, func() error { return nil }); err != nil { // want "Gadget"
			return err
		}
	}
	return nil
}

// ByAssignment sets the state in a statement before CreateOrPatch.
func ByAssignment(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	cm.Data = w.Spec.Options
	_, err := controllerutil.CreateOrPatch(ctx, c, cm, func() error { // want "ConfigMap"
		return controllerutil.SetControllerReference(w, cm, c.Scheme())
	})
	return err
}

// FromBuilder takes the whole object from another package, and calls through the root package's alias.
func FromBuilder(ctx context.Context, c client.Client, w *appv1.Widget) error {
	svc := resources.Service(w)
	_, err := ctrl.CreateOrUpdate(ctx, c, svc, func() error { // want "Service"
		return ctrl.SetControllerReference(w, svc, c.Scheme())
	})
	return err
}

// NilMutate passes no mutate function.
func NilMutate(ctx context.Context, c client.Client, w *appv1.Widget, token []byte) error {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name},
		Data:       map[string][]byte{"token": token},
	}
	_, err := controllerutil.CreateOrPatch(ctx, c, secret, nil) // want "Secret"
	return err
}

// HalfInside sets one field inside and another only outside.
func HalfInside(ctx context.Context, c client.Client, w *appv1.Widget) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	g.Spec.Size = w.Spec.Replicas
	_, err := controllerutil.CreateOrUpdate(ctx, c, g, func() error { // want "Gadget"
		g.Spec.WidgetName = w.Name
		return nil
	})
	return err
}

// CopiedFromItself restores the spec from a pointer to the object that was just read over.
func CopiedFromItself(ctx context.Context, c client.Client, w *appv1.Widget) error {
	desired := resources.Service(w)
	svc := desired
	_, err := controllerutil.CreateOrUpdate(ctx, c, svc, func() error { // want "Service"
		svc.Spec = desired.Spec
		return nil
	})
	return err
}

// InRetry makes the call in a closure.
func InRetry(ctx context.Context, c client.Client, w *appv1.Widget) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Spec: appv1.GadgetSpec{Size: w.Spec.Replicas}}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := controllerutil.CreateOrUpdate(ctx, c, g, unchanged) // want "Gadget"
		return err
	})
}

func unchanged() error { return nil }

// ThroughWrapper leaves the call to a generic wrapper in another package.
func ThroughWrapper(ctx context.Context, c client.Client, w *appv1.Widget) error {
	return resources.Apply(ctx, c, w, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name},
		Data:       w.Spec.Options,
	})
}
