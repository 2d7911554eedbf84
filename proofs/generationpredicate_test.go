package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/generationpredicate/right"
	"github.com/opvet/opvet/proofs/generationpredicate/wrong"
)

// Somebody edits a ConfigMap that the controller owns.
func TestGenerationPredicate(t *testing.T) {
	const control = "control"
	editOwnedConfigMap := func(t *trial, setup func(ctrl.Manager) error) {
		t.run(setup)
		for _, name := range []string{subject, control} {
			t.createWidget(name, widgetv1.WidgetSpec{Message: "wanted"})
			t.awaitPasses(name, 2) // for the creation of the Widget, and then of its ConfigMap
		}
		var edited corev1.ConfigMap
		t.patch(&edited, subject, `{"data":{"message":"edited"}}`)
		require.Zero(t, edited.Generation)
	}
	prove(t, "generationpredicate", proof{
		harmful: func(t *trial) {
			editOwnedConfigMap(t, wrong.Setup)

			// A deletion passes the filter, and follows the edit on the same watch.
			t.deleteConfigMap(control)
			t.awaitMessage(control, "wanted")

			assert.Equal(t, []pass{done, done}, t.passes(subject), "the edit caused no reconcile")
			assert.Equal(t, "edited", t.configMapData(subject)["message"])
		},
		harmless: func(t *trial) {
			editOwnedConfigMap(t, right.Setup)
			t.awaitMessage(subject, "wanted")
		},
	})
}
