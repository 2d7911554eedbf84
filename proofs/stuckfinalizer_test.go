package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/stuckfinalizer/right"
	"github.com/opvet/opvet/proofs/stuckfinalizer/wrong"
)

// The Widget is deleted when its Secret has gone already.
func TestStuckFinalizer(t *testing.T) {
	deleteLast := func(t *trial, setup func(ctrl.Manager) error) {
		t.createWidget(subject, widgetv1.WidgetSpec{SecretName: "gone"})
		t.patch(&widgetv1.Widget{}, subject, `{"metadata":{"finalizers":["proofs.example.com/clean-up"]}}`)
		t.deleteWidget(subject)
		t.run(setup)
	}
	prove(t, "stuckfinalizer", proof{
		harmful: func(t *trial) {
			deleteLast(t, wrong.Setup)
			for _, p := range t.awaitPasses(subject, 5) {
				assert.Contains(t, p.err, "not found")
			}
			assert.NotNil(t, t.widget(subject).DeletionTimestamp)
		},
		harmless: func(t *trial) {
			deleteLast(t, right.Setup)
			t.awaitGone(subject)
		},
	})
}
