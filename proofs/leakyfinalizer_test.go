package proofs

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/leakyfinalizer/right"
	"github.com/opvet/opvet/proofs/leakyfinalizer/wrong"
)

// The first request to delete the Widget's ConfigMap does not reach the server.
func TestLeakyFinalizer(t *testing.T) {
	leftBehind := func(t *trial, setup func(ctrl.Manager) error) map[string]string {
		t.failOnce(http.MethodDelete)
		t.createConfigMap(subject, map[string]string{"message": "left"})
		t.createWidget(subject, widgetv1.WidgetSpec{})
		t.run(setup)
		t.await("the finalizer is saved", func() bool { return len(t.widget(subject).Finalizers) > 0 })
		t.deleteWidget(subject)
		t.awaitGone(subject)
		return t.configMapData(subject)
	}
	prove(t, "leakyfinalizer", proof{
		harmful:  func(t *trial) { assert.NotNil(t, leftBehind(t, wrong.Setup)) },
		harmless: func(t *trial) { assert.Nil(t, leftBehind(t, right.Setup)) },
	})
}
