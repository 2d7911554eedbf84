package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/missingindex/right"
	"github.com/opvet/opvet/proofs/missingindex/wrong"
)

// Two of three Widgets share a Secret.
func TestMissingIndex(t *testing.T) {
	createWidgets := func(t *trial) {
		t.createWidget("unrelated", widgetv1.WidgetSpec{SecretName: "other"})
		t.createWidget("sibling", widgetv1.WidgetSpec{SecretName: "shared"})
		t.createWidget(subject, widgetv1.WidgetSpec{SecretName: "shared"})
	}
	prove(t, "missingindex", proof{
		harmful: func(t *trial) {
			createWidgets(t)
			t.start(wrong.NewManager(t.Context(), t.twinConfig))
			for _, p := range t.awaitPasses(subject, 3) {
				assert.Contains(t, p.err, "field:spec.secretName does not exist")
			}
		},
		harmless: func(t *trial) {
			createWidgets(t)
			t.start(right.NewManager(t.Context(), t.twinConfig))
			assert.Equal(t, "users of the Secret: 2", t.awaitReady(subject).Message)
		},
	})
}
