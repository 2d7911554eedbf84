// Package invalidowner gives objects their owners.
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

// Role owns a ClusterRole.
func Role(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil { // want "a namespaced Widget cannot own a cluster-scoped ClusterRole"
		return err
	}
	return c.Create(ctx, obj)
}

// WithNamespace gets past the library's test.
func WithNamespace(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &v1.ClusterConfig{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil { // want "cluster-scoped ClusterConfig"
		return err
	}
	return c.Create(ctx, obj)
}

// ByHand writes the reference itself.
func ByHand(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{
		Name:            w.Name,
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(w, v1.GroupVersion.WithKind("Widget"))}, // want "a namespaced Widget cannot own a cluster-scoped ClusterRole"
	}}
	return c.Create(ctx, obj)
}

// InHelper passes a ClusterRole to a helper for any kind.
func InHelper(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	return create(ctx, c, w, obj) // want "a namespaced Widget cannot own a cluster-scoped ClusterRole"
}

func create(ctx context.Context, c client.Client, w *v1.Widget, obj client.Object) error {
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, obj)
}

// TooEarly sets the namespace after the owner.
func TooEarly(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil { // want "the ConfigMap has no namespace here"
		return err
	}
	obj.Namespace = w.Namespace
	return c.Create(ctx, obj)
}

// Across names two namespaces.
func Across(ctx context.Context, c client.Client, name string) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: "system", Name: name}, w); err != nil {
		return err
	}
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: "monitoring"}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil { // want "a ConfigMap in another namespace"
		return err
	}
	return c.Create(ctx, obj)
}

// Literal spells the reference out.
func Literal(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	obj.OwnerReferences = []metav1.OwnerReference{{Kind: "Widget", Name: w.Name, UID: w.UID}} // want "cluster-scoped ClusterRole"
	return c.Create(ctx, obj)
}

// OwnHelper has helpers of its own for that.
func OwnHelper(ctx context.Context, c client.Client, w *v1.Widget) error {
	obj := &rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	adopt(w, obj) // want "cluster-scoped ClusterRoleBinding"
	return c.Create(ctx, obj)
}

func adopt(owner, obj client.Object) {
	for _, reference := range obj.GetOwnerReferences() {
		if reference.UID == owner.GetUID() {
			return
		}
	}
	obj.SetOwnerReferences(append(obj.GetOwnerReferences(), referenceTo(owner)))
}

func referenceTo(owner client.Object) metav1.OwnerReference {
	return metav1.OwnerReference{Name: owner.GetName(), UID: owner.GetUID()}
}

// Privileged tests the namespace of the owner, which does not help.
func Privileged(ctx context.Context, c client.Client, w *v1.Widget) error {
	if w.Namespace != "system" {
		return nil
	}
	obj := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	return create(ctx, c, w, obj) // want "cluster-scoped ClusterRole"
}
