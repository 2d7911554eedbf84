package proofs

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/lostwrite/right"
	"github.com/opvet/opvet/proofs/lostwrite/wrong"
)

// Widget has a status subresource, which is all that it takes.
func TestLostWrite(t *testing.T) {
	savedPhase := func(t *trial, setup func(ctrl.Manager) error) string {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		require.Equal(t, done, t.awaitPasses(subject, 1)[0])
		require.Equal(t, http.StatusOK, t.wire.statuses(http.MethodPut, subject)[0])
		return t.widget(subject).Status.Phase
	}
	prove(t, "lostwrite", proof{
		harmful:  func(t *trial) { assert.Empty(t, savedPhase(t, wrong.Setup)) },
		harmless: func(t *trial) { assert.Equal(t, "Ready", savedPhase(t, right.Setup)) },
	})
}
