package absent

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// CRD takes every error of the Get for absence.
func CRD(ctx context.Context, c client.Reader, name string) bool {
	return c.Get(ctx, client.ObjectKey{Name: name}, &apiextensionsv1.CustomResourceDefinition{}) == nil // want "any failure of Get"
}
