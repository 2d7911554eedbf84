package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/api/meta"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/optionalkind/right"
	"github.com/opvet/opvet/proofs/optionalkind/wrong"
)

// The cluster does not serve ServiceMonitor.
func TestOptionalKind(t *testing.T) {
	prove(t, "optionalkind", proof{
		harmful: func(t *trial) {
			_, err := wrong.NewManager(t.twinConfig)
			assert.True(t, meta.IsNoMatchError(err), "the manager cannot be created: %v", err)
			assert.ErrorContains(t, err, "ServiceMonitor")
		},
		harmless: func(t *trial) {
			t.start(right.NewManager(t.twinConfig))
			t.createWidget(subject, widgetv1.WidgetSpec{})
			t.awaitReady(subject)
		},
	})
}
