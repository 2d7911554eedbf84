package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/partialdiscovery/right"
	"github.com/opvet/opvet/proofs/partialdiscovery/wrong"
)

// The metrics API is installed but down: its APIService names a Service that does not exist.
func TestPartialDiscovery(t *testing.T) {
	const groupVersion = "metrics.k8s.io/v1beta1"
	reconcileDuringOutage := func(t *trial, setup func(ctrl.Manager) error) pass {
		t.run(setup)
		absent := t.awaitReady(t.awaitControl(widgetv1.WidgetSpec{}))
		require.Equal(t, "autoscaling off", absent.Message, "both twins cope with an API that is really absent")

		apiService := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "apiregistration.k8s.io/v1",
			"kind":       "APIService",
			"metadata":   map[string]any{"name": "v1beta1.metrics.k8s.io"},
			"spec": map[string]any{
				"group":                "metrics.k8s.io",
				"version":              "v1beta1",
				"groupPriorityMinimum": int64(100),
				"versionPriority":      int64(100),
				"service":              map[string]any{"namespace": t.namespace, "name": "missing"},
			},
		}}
		t.create(apiService)
		t.removeAPIAtEnd(apiService, groupVersion)
		t.awaitDiscovery(groupVersion, apierrors.IsServiceUnavailable)

		t.createWidget(subject, widgetv1.WidgetSpec{})
		return t.awaitPasses(subject, 1)[0]
	}
	prove(t, "partialdiscovery", proof{
		harmful: func(t *trial) {
			assert.Equal(t, done, reconcileDuringOutage(t, wrong.Setup), "no error, so no retry")
			assert.Equal(t, "autoscaling off", t.widget(subject).Status.Message, "an outage is recorded as absence")
		},
		harmless: func(t *trial) {
			assert.Contains(t, reconcileDuringOutage(t, right.Setup).err, "unable to handle the request")
			t.awaitPasses(subject, 2)
			assert.Empty(t, t.widget(subject).Status.Message, "it retries, and concludes nothing")
		},
	})
}
