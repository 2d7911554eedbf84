package quiet

import (
	"context"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Quiet: only NoMatch means absent.
func listsMonitors(ctx context.Context, live client.Reader) (bool, error) {
	err := live.List(ctx, &monitoringv1.ServiceMonitorList{}, client.Limit(1))
	if meta.IsNoMatchError(err) {
		return false, nil
	}
	return err == nil, err
}

// Quiet: the List is made for its items.
func countsMonitors(ctx context.Context, live client.Reader) int {
	monitors := &monitoringv1.ServiceMonitorList{}
	if err := live.List(ctx, monitors); err != nil {
		return 0
	}
	return len(monitors.Items)
}

// Quiet: the Get asks for one object, and not for its API.
func hasMonitor(ctx context.Context, live client.Reader, key client.ObjectKey) bool {
	return live.Get(ctx, key, &monitoringv1.ServiceMonitor{}) == nil
}

// Quiet: no CRD is looked for.
func countsCRDs(ctx context.Context, live client.Reader) int {
	crds := &apiextensionsv1.CustomResourceDefinitionList{}
	if err := live.List(ctx, crds); err != nil {
		return 0
	}
	return len(crds.Items)
}
