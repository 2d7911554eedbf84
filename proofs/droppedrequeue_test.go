package proofs

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/droppedrequeue/right"
	"github.com/opvet/opvet/proofs/droppedrequeue/wrong"
)

// The licence is missing, and both twins ask to look again in an hour.
func TestDroppedRequeue(t *testing.T) {
	spec := widgetv1.WidgetSpec{SecretName: "licence"}
	prove(t, "droppedrequeue", proof{
		harmful: func(t *trial) {
			t.run(wrong.Setup)
			t.createWidget(subject, spec)
			// Eight passes, with no event and long before the hour is over.
			for _, p := range t.awaitPasses(subject, 8) {
				assert.Contains(t, p.err, "no licence yet")
			}
		},
		harmless: func(t *trial) {
			t.run(right.Setup)
			t.createWidget(subject, spec)
			t.awaitPasses(subject, 1)
			t.awaitControl(spec)
			assert.Equal(t, []pass{{requeueAfter: time.Hour.String()}}, t.passes(subject))
		},
	})
}
