package proofs

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/emptypatch/right"
	"github.com/opvet/opvet/proofs/emptypatch/wrong"
)

// The server accepts both twins' patches; only one of them holds the label.
func TestEmptyPatch(t *testing.T) {
	savedLabels := func(t *trial, setup func(ctrl.Manager) error) map[string]string {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		require.Equal(t, done, t.awaitPasses(subject, 1)[0])
		require.Equal(t, http.StatusOK, t.wire.statuses(http.MethodPatch, subject)[0])
		return t.widget(subject).Labels
	}
	prove(t, "emptypatch", proof{
		harmful:  func(t *trial) { assert.Empty(t, savedLabels(t, wrong.Setup)) },
		harmless: func(t *trial) { assert.Equal(t, map[string]string{"app": "widget"}, savedLabels(t, right.Setup)) },
	})
}
