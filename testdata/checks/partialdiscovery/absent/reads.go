package absent

import (
	"context"
	"log"

	configv1 "github.com/openshift/api/config/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// listsMonitors asks with a List whose items it does not want.
func listsMonitors(ctx context.Context, live client.Reader) bool {
	return live.List(ctx, &monitoringv1.ServiceMonitorList{}, client.Limit(1)) == nil // want "take only NoMatch"
}

// isOpenShift knows NoMatch, and still goes on alike after any other error.
func isOpenShift(ctx context.Context, live client.Reader) bool {
	err := live.Get(ctx, client.ObjectKey{Name: "cluster"}, &configv1.Infrastructure{}) // want "config.openshift.io"
	if err != nil && !meta.IsNoMatchError(err) {
		log.Print(err)
	}
	return err == nil
}

// searchesCRDs takes a list that it did not get for an empty one.
func searchesCRDs(ctx context.Context, live client.Reader) bool {
	crds := &apiextensionsv1.CustomResourceDefinitionList{}
	if err := live.List(ctx, crds); err != nil { // want "return the error"
		return false
	}
	for _, crd := range crds.Items {
		if crd.Name == "certificates.cert-manager.io" {
			return true
		}
	}
	return false
}
