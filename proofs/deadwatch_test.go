package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/deadwatch/right"
	"github.com/opvet/opvet/proofs/deadwatch/wrong"
)

// Somebody deletes a ConfigMap that the controller created.
func TestDeadWatch(t *testing.T) {
	spec := widgetv1.WidgetSpec{Message: "wanted"}
	deleteOwnedConfigMap := func(t *trial, setup func(ctrl.Manager) error) ctrl.Manager {
		mgr := t.run(setup)
		t.createWidget(subject, spec)
		t.awaitCached(mgr, subject, &corev1.ConfigMap{})
		t.deleteConfigMap(subject)
		return mgr
	}
	prove(t, "deadwatch", proof{
		harmful: func(t *trial) {
			mgr := deleteOwnedConfigMap(t, wrong.Setup)

			// A later event on the same watch gets through, for a ConfigMap with a controller reference.
			control := t.awaitControl(spec)
			controlled := &corev1.ConfigMap{ObjectMeta: t.meta("controlled")}
			require.NoError(t, controllerutil.SetControllerReference(t.widget(control), controlled, mgr.GetScheme()))
			t.create(controlled)
			t.awaitPasses(control, 2)

			assert.Equal(t, []pass{done}, t.passes(subject), "the deletion caused no reconcile")
			assert.Nil(t, t.configMapData(subject))
		},
		harmless: func(t *trial) {
			deleteOwnedConfigMap(t, right.Setup)
			t.awaitMessage(subject, "wanted")
		},
	})
}
