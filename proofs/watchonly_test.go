package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/watchonly/right"
	"github.com/opvet/opvet/proofs/watchonly/wrong"
)

// The watch on ConfigMaps stalls, and then the setting changes.
func TestWatchOnly(t *testing.T) {
	const settings = "settings"
	greetingOfNewWidget := func(t *trial) string {
		return t.awaitReady(t.awaitControl(widgetv1.WidgetSpec{})).Message
	}
	changeBehindStalledWatch := func(t *trial, setup func(ctrl.Manager) error) {
		tap := t.tapWatches("configmaps")
		t.createConfigMap(settings, map[string]string{"greeting": "old"})
		t.run(setup)
		t.awaitPasses(settings, 1)
		require.Equal(t, "old", greetingOfNewWidget(t))

		tap.hold()
		t.patch(&corev1.ConfigMap{}, settings, `{"data":{"greeting":"new"}}`)
	}
	prove(t, "watchonly", proof{
		harmful: func(t *trial) {
			changeBehindStalledWatch(t, wrong.Setup)
			assert.Equal(t, "old", greetingOfNewWidget(t))
			assert.Equal(t, []pass{done}, t.passes(settings), "nothing is going to read the setting again")
		},
		harmless: func(t *trial) {
			changeBehindStalledWatch(t, right.Setup)
			t.awaitPasses(settings, len(t.passes(settings))+2) // the first may have begun before the change
			assert.Equal(t, "new", greetingOfNewWidget(t))
		},
	})
}
