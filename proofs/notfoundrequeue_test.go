package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/notfoundrequeue/right"
	"github.com/opvet/opvet/proofs/notfoundrequeue/wrong"
)

// The Secret is created only after the Widget's first reconcile has missed it.
func TestNotFoundRequeue(t *testing.T) {
	spec := widgetv1.WidgetSpec{SecretName: "credentials"}
	createSecretLate := func(t *trial, setup func(ctrl.Manager) error) {
		mgr := t.run(setup)
		t.createWidget(subject, spec)
		t.awaitPasses(subject, 1)
		t.create(&corev1.Secret{ObjectMeta: t.meta(spec.SecretName)})
		t.awaitCached(mgr, spec.SecretName, &corev1.Secret{})
	}
	prove(t, "notfoundrequeue", proof{
		harmful: func(t *trial) {
			createSecretLate(t, wrong.Setup)
			t.awaitReady(t.awaitControl(spec))
			assert.Equal(t, []pass{done}, t.passes(subject), "reconciled once, and not requeued")
			assert.Empty(t, t.widget(subject).Status.Phase)
		},
		harmless: func(t *trial) {
			createSecretLate(t, right.Setup)
			t.awaitReady(subject)
		},
	})
}
