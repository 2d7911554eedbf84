package proofs

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/retryreuse/right"
	"github.com/opvet/opvet/proofs/retryreuse/wrong"
)

// Another writer changes the Widget once, just before the first update.
func TestRetryReuse(t *testing.T) {
	firstPass := func(t *trial, setup func(ctrl.Manager) error) pass {
		t.conflictOnce()
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		return t.awaitPasses(subject, 1)[0]
	}
	prove(t, "retryreuse", proof{
		harmful: func(t *trial) {
			assert.Contains(t, firstPass(t, wrong.Setup).err, "the object has been modified")
			attempts := retry.DefaultRetry.Steps
			assert.Equal(t, slices.Repeat([]int{http.StatusConflict}, attempts),
				t.wire.statuses(http.MethodPut, subject)[:attempts], "one conflict fails every attempt")
		},
		harmless: func(t *trial) {
			assert.Equal(t, done, firstPass(t, right.Setup))
			assert.Equal(t, []int{http.StatusConflict, http.StatusOK}, t.wire.statuses(http.MethodPut, subject)[:2])
			assert.Equal(t, "Ready", t.widget(subject).Status.Phase)
		},
	})
}
