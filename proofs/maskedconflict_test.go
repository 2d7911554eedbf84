package proofs

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/maskedconflict/right"
	"github.com/opvet/opvet/proofs/maskedconflict/wrong"
)

// Another writer changes the Widget once, just before the first update.
func TestMaskedConflict(t *testing.T) {
	firstPass := func(t *trial, setup func(ctrl.Manager) error) pass {
		t.conflictOnce()
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		return t.awaitPasses(subject, 1)[0]
	}
	prove(t, "maskedconflict", proof{
		harmful: func(t *trial) {
			assert.Contains(t, firstPass(t, wrong.Setup).err, "the object has been modified")
			assert.Equal(t, done, t.awaitPasses(subject, 2)[1])
			assert.Equal(t, []int{http.StatusConflict, http.StatusOK}, t.wire.statuses(http.MethodPut, subject)[:2],
				"a second attempt succeeds, so the first pass made none")
		},
		harmless: func(t *trial) {
			assert.Equal(t, done, firstPass(t, right.Setup))
			assert.Equal(t, []int{http.StatusConflict, http.StatusOK}, t.wire.statuses(http.MethodPut, subject)[:2])
		},
	})
}
