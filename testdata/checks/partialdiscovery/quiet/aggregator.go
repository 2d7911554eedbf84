package quiet

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// After any failure the APIService settles whether the API is there.
func IsRegistered(ctx context.Context, c client.Client, dc discovery.DiscoveryInterface) (bool, error) {
	if _, err := dc.ServerResourcesForGroupVersion("metrics.k8s.io/v1beta1"); err == nil {
		return true, nil
	}
	service := &unstructured.Unstructured{}
	service.SetGroupVersionKind(schema.GroupVersionKind{Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService"})
	err := c.Get(ctx, client.ObjectKey{Name: "v1beta1.metrics.k8s.io"}, service)
	return err == nil, client.IgnoreNotFound(err)
}
