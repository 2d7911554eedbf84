package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/earlyread/right"
	"github.com/opvet/opvet/proofs/earlyread/wrong"
)

// The ConfigMap that set-up reads is there all along.
func TestEarlyRead(t *testing.T) {
	settings := map[string]string{"greeting": "hello"}
	prove(t, "earlyread", proof{
		harmful: func(t *trial) {
			t.createConfigMap("settings", settings)
			_, err := wrong.NewManager(t.Context(), t.namespace, t.twinConfig)
			assert.ErrorAs(t, err, new(*cache.ErrCacheNotStarted))
		},
		harmless: func(t *trial) {
			t.createConfigMap("settings", settings)
			t.start(right.NewManager(t.Context(), t.namespace, t.twinConfig))
			t.createWidget(subject, widgetv1.WidgetSpec{})
			assert.Equal(t, "hello", t.awaitReady(subject).Message)
		},
	})
}
