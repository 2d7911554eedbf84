package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/mutatefn/right"
	"github.com/opvet/opvet/proofs/mutatefn/wrong"
)

// The Widget's message changes after its ConfigMap has been created.
func TestMutateFn(t *testing.T) {
	messageAfterChange := func(t *trial, setup func(ctrl.Manager) error) string {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{Message: "old"})
		t.awaitMessage(subject, "old")
		t.patch(&widgetv1.Widget{}, subject, `{"spec":{"message":"new"}}`)
		t.await("the change is reported as applied", func() bool { return t.widget(subject).Status.Message == "new" })
		return t.configMapData(subject)["message"]
	}
	prove(t, "mutatefn", proof{
		harmful:  func(t *trial) { assert.Equal(t, "old", messageAfterChange(t, wrong.Setup)) },
		harmless: func(t *trial) { assert.Equal(t, "new", messageAfterChange(t, right.Setup)) },
	})
}
