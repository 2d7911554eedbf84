package proofs

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/neverequal/right"
	"github.com/opvet/opvet/proofs/neverequal/wrong"
)

// The first pass sets the status, which causes a second pass that has nothing to change.
func TestNeverEqual(t *testing.T) {
	writes := func(t *trial, setup func(ctrl.Manager) error) []int {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		require.Equal(t, []pass{done, done}, t.awaitPasses(subject, 2))
		return t.wire.statuses(http.MethodPut, subject)
	}
	prove(t, "neverequal", proof{
		harmful:  func(t *trial) { assert.Len(t, writes(t, wrong.Setup), 2) },
		harmless: func(t *trial) { assert.Len(t, writes(t, right.Setup), 1) },
	})
}
