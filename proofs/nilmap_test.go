package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/nilmap/right"
	"github.com/opvet/opvet/proofs/nilmap/wrong"
)

// The Widget has no annotations. controller-runtime turns the panic into an error.
func TestNilMap(t *testing.T) {
	firstPass := func(t *trial, setup func(ctrl.Manager) error) pass {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		return t.awaitPasses(subject, 1)[0]
	}
	prove(t, "nilmap", proof{
		harmful: func(t *trial) {
			assert.Contains(t, firstPass(t, wrong.Setup).err, "panic: assignment to entry in nil map")
		},
		harmless: func(t *trial) { assert.Equal(t, done, firstPass(t, right.Setup)) },
	})
}
