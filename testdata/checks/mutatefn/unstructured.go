package mutatefn

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

var certificate = schema.GroupVersionKind{Group: "cert-manager.io", Version: "v1", Kind: "Certificate"}

func presetsLiteral(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cert := &unstructured.Unstructured{Object: map[string]any{
		"metadata": map[string]any{"namespace": w.Namespace, "name": w.Name},
		"spec":     map[string]any{"secretName": w.Spec.SecretName},
	}}
	cert.SetGroupVersionKind(certificate)
	cert.SetNamespace(w.Namespace)
	_, err := controllerutil.CreateOrUpdate(ctx, c, cert, func() error { // want "Certificate's spec"
		return controllerutil.SetControllerReference(w, cert, c.Scheme())
	})
	return err
}

func presetsNestedField(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cert := &unstructured.Unstructured{}
	cert.SetGroupVersionKind(certificate)
	cert.SetName(w.Name)
	if err := unstructured.SetNestedField(cert.Object, w.Spec.SecretName, "spec", "secretName"); err != nil {
		return err
	}
	_, err := controllerutil.CreateOrPatch(ctx, c, cert, nil) // want "Certificate's spec"
	return err
}

// Quiet: the mutate function sets the content again.
func setsContentAgain(ctx context.Context, c client.Client, w *appv1.Widget) error {
	spec := map[string]any{"secretName": w.Spec.SecretName}
	cert := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	cert.SetGroupVersionKind(certificate)
	cert.SetName(w.Name)
	_, err := controllerutil.CreateOrUpdate(ctx, c, cert, func() error {
		cert.Object["spec"] = spec
		return nil
	})
	return err
}

// Quiet: only the identity is preset.
func presetsIdentity(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cert := &unstructured.Unstructured{}
	cert.SetGroupVersionKind(certificate)
	if err := unstructured.SetNestedField(cert.Object, w.Name, "metadata", "name"); err != nil {
		return err
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, cert, func() error {
		cert.SetLabels(w.Labels)
		return nil
	})
	return err
}
