package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/statuspredicate/right"
	"github.com/opvet/opvet/proofs/statuspredicate/wrong"
)

// The Widget is paused during its first reconcile, so it has no status when it is resumed.
func TestStatusPredicate(t *testing.T) {
	resumeWithoutStatus := func(t *trial, setup func(ctrl.Manager) error) {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{Paused: true})
		t.awaitPasses(subject, 1)
		t.patch(&widgetv1.Widget{}, subject, `{"spec":{"paused":false}}`)
	}
	prove(t, "statuspredicate", proof{
		harmful: func(t *trial) {
			resumeWithoutStatus(t, wrong.Setup)

			// A later update to a Widget that has a status gets through.
			control := t.awaitControl(widgetv1.WidgetSpec{})
			t.patch(&widgetv1.Widget{}, control, `{"spec":{"message":"new"}}`)
			t.await("the control is updated", func() bool { return t.widget(control).Status.Message == "new" })

			assert.Equal(t, []pass{done}, t.passes(subject), "never reconciled again")
			assert.Empty(t, t.widget(subject).Status.Phase)
		},
		harmless: func(t *trial) {
			resumeWithoutStatus(t, right.Setup)
			t.awaitReady(subject)
		},
	})
}
