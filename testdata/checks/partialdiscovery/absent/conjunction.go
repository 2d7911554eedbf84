package absent

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	appv1 "example.com/fixtures/api/v1"
)

// The helper is right. Its callers fold its error into its answer.
func servesForReturn(dc discovery.DiscoveryInterface) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion("cert-manager.io/v1") // want "FoldedIntoResult takes any failure"
	return err == nil, client.IgnoreNotFound(err)
}

func FoldedIntoResult(dc discovery.DiscoveryInterface) bool {
	ok, err := servesForReturn(dc)
	return ok && err == nil
}

func servesForBranch(dc discovery.DiscoveryInterface) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion("cert-manager.io/v1") // want "FoldedIntoBranch takes any failure"
	if err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return true, nil
}

func FoldedIntoBranch(ctx context.Context, c client.Client, dc discovery.DiscoveryInterface) error {
	if ok, err := servesForBranch(dc); ok && err == nil {
		return c.Create(ctx, &appv1.Note{})
	}
	return nil
}

// A mapper reports a group that is down by this type.
func FailedGroupForAbsent(mapper meta.RESTMapper) (bool, error) {
	_, err := mapper.RESTMapping(schema.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}, "v1") // want "cert-manager.io look absent"
	var failed *apiutil.ErrResourceDiscoveryFailed
	if meta.IsNoMatchError(err) || errors.As(err, &failed) {
		return false, nil
	}
	return err == nil, err
}
