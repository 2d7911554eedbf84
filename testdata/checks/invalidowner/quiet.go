package invalidowner

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Beside owns an object in its own namespace.
func Beside(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	return create(ctx, c, w, obj)
}

// ClusterWide has a cluster-scoped owner.
func ClusterWide(ctx context.Context, c client.Client, w *v1.ClusterConfig) error {
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, obj)
}

// Guarded leaves it to a helper that tests the namespace.
func Guarded(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	return createAnywhere(ctx, c, w, obj)
}

func createAnywhere(ctx context.Context, c client.Client, w *v1.Widget, obj client.Object) error {
	if obj.GetNamespace() == w.Namespace {
		if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil {
			return err
		}
	}
	return c.Create(ctx, obj)
}

// MaybeBeside uses a namespace that may be that of the owner.
func MaybeBeside(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: "system"}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, obj)
}

// AnyOwner has an owner whose scope is not known.
func AnyOwner(ctx context.Context, c client.Client, w client.Object) error {
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.GetName()}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, obj)
}

// OwnHelperBeside uses the same helpers within the namespace.
func OwnHelperBeside(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	adopt(w, obj)
	return c.Create(ctx, obj)
}
