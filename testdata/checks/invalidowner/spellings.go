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

// Each owns all the objects of a list.
func Each(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	for _, obj := range []client.Object{account, &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}} {
		if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil { // want "cluster-scoped ClusterRole"
			return err
		}
		if err := c.Create(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}

// EachNamespaced leaves out those with no namespace.
func EachNamespaced(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	for _, obj := range []client.Object{account, &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}} {
		if obj.GetNamespace() != "" {
			if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil {
				return err
			}
		}
		if err := c.Create(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}

func ownersFor(w *v1.Widget) []metav1.OwnerReference {
	return []metav1.OwnerReference{{Kind: "Widget", Name: w.Name, UID: w.UID}}
}

// FromHelper takes the references from a helper.
func FromHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	owners := ownersFor(w) // want "cluster-scoped ClusterRole"
	return c.Create(ctx, &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name, OwnerReferences: owners}})
}

// InChosenNamespace puts the object where the spec says.
func InChosenNamespace(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Spec.GadgetName}}
	if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil { // want "a ConfigMap in another namespace"
		return err
	}
	return c.Create(ctx, obj)
}

// IfInOwnNamespace owns it only there.
func IfInOwnNamespace(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Spec.GadgetName}}
	if obj.Namespace == w.Namespace {
		if err := ctrl.SetControllerReference(w, obj, c.Scheme()); err != nil {
			return err
		}
	}
	return c.Create(ctx, obj)
}

// PerTenant writes the metadata out for an object in each tenant's namespace.
func PerTenant(w *v1.Widget, tenants []string, create func(metav1.ObjectMeta)) {
	for _, tenant := range tenants {
		owner := metav1.NewControllerRef(w, v1.GroupVersion.WithKind("Widget")) // want "an object in another namespace"
		create(metav1.ObjectMeta{Name: w.Name, Namespace: "tenant-" + tenant, OwnerReferences: []metav1.OwnerReference{*owner}})
	}
}

// PerTenantAtHome only names the objects after the tenants.
func PerTenantAtHome(w *v1.Widget, tenants []string, create func(metav1.ObjectMeta)) {
	for _, tenant := range tenants {
		owner := metav1.NewControllerRef(w, v1.GroupVersion.WithKind("Widget"))
		create(metav1.ObjectMeta{Name: "tenant-" + tenant, Namespace: w.Namespace, OwnerReferences: []metav1.OwnerReference{*owner}})
	}
}
