package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/cachemutation/right"
	"github.com/opvet/opvet/proofs/cachemutation/wrong"
)

// One Widget overrides a default. The next Widget does not, and should get the default.
func TestCacheMutation(t *testing.T) {
	messageOfNextWidget := func(t *trial, setup func(ctrl.Manager) error) string {
		t.createConfigMap("defaults", map[string]string{"message": "default"})
		t.run(setup)
		t.createWidget("overriding", widgetv1.WidgetSpec{Message: "private"})
		require.Equal(t, "private", t.awaitReady("overriding").Message)
		require.Equal(t, "default", t.configMapData("defaults")["message"], "the server's copy is untouched")

		t.createWidget(subject, widgetv1.WidgetSpec{})
		return t.awaitReady(subject).Message
	}
	prove(t, "cachemutation", proof{
		harmful:  func(t *trial) { assert.Equal(t, "private", messageOfNextWidget(t, wrong.Setup)) },
		harmless: func(t *trial) { assert.Equal(t, "default", messageOfNextWidget(t, right.Setup)) },
	})
}
