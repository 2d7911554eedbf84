package proofs

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/statusloop/right"
	"github.com/opvet/opvet/proofs/statusloop/timestamp"
	"github.com/opvet/opvet/proofs/statusloop/wrong"
)

// The Widget is created and then left alone.
func TestStatusLoop(t *testing.T) {
	prove(t, "statusloop", proof{
		harmful: func(t *trial) {
			t.run(wrong.Setup)
			t.createWidget(subject, widgetv1.WidgetSpec{})
			t.await("the controller has woken itself 50 times", func() bool { return t.widget(subject).Status.Syncs > 50 })
			assert.EqualValues(t, 1, t.widget(subject).Generation)
		},
		harmless: func(t *trial) {
			t.run(right.Setup)
			t.createWidget(subject, widgetv1.WidgetSpec{})
			t.awaitPasses(subject, 1)
			t.awaitControl(widgetv1.WidgetSpec{})
			assert.Equal(t, []pass{done}, t.passes(subject))
			assert.EqualValues(t, 1, t.widget(subject).Status.Syncs)
		},
	})
}

// A metav1.Time is stored in whole seconds, so it loops only while each pass ends in a new second.
func TestStatusLoopWithTimestamp(t *testing.T) {
	t.Parallel()
	t.Run("reported", func(t *testing.T) {
		found := findingsUnder(t, "statusloop/timestamp/")
		require.Len(t, found, 1)
		assert.Equal(t, "statusloop", found[0].Check)
	})
	t.Run("harmful while slow", func(tt *testing.T) {
		t := newTrial(tt)
		var fast atomic.Bool
		t.wire.tamper = func(req *http.Request, send roundTripFunc) (*http.Response, error) {
			if req.Method == http.MethodPut && !fast.Load() {
				time.Sleep(time.Second) // the fault: a slow API server
			}
			return send(req)
		}
		t.run(timestamp.Setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		assert.Equal(t, slices.Repeat([]pass{done}, 5), t.awaitPasses(subject, 5)[:5], "each pass causes the next")

		fast.Store(true)
		t.await("the loop has stopped", func() bool {
			version, starts := t.widget(subject).ResourceVersion, passLog.started(t.key(subject))
			t.awaitControl(widgetv1.WidgetSpec{})
			return t.widget(subject).ResourceVersion == version && passLog.started(t.key(subject)) == starts
		})
	})
}
