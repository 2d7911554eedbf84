package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/missingscheme/right"
	"github.com/opvet/opvet/proofs/missingscheme/wrong"
)

// The Deployment exists, and both managers start. The fault shows only at the first read.
func TestMissingScheme(t *testing.T) {
	readDeployment := func(t *trial, newManager func(*rest.Config) (ctrl.Manager, error)) {
		t.createDeployment(subject)
		t.start(newManager(t.twinConfig))
		t.createWidget(subject, widgetv1.WidgetSpec{})
	}
	prove(t, "missingscheme", proof{
		harmful: func(t *trial) {
			readDeployment(t, wrong.NewManager)
			for _, p := range t.awaitPasses(subject, 3) {
				assert.Contains(t, p.err, "no kind is registered for the type v1.Deployment")
			}
		},
		harmless: func(t *trial) {
			readDeployment(t, right.NewManager)
			assert.Equal(t, "0 available", t.awaitReady(subject).Message)
		},
	})
}
