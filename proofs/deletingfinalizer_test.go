package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/deletingfinalizer/right"
	"github.com/opvet/opvet/proofs/deletingfinalizer/wrong"
)

// The Widget is deleted while another party's finalizer holds it too.
func TestDeletingFinalizer(t *testing.T) {
	passAfterRelease := func(t *trial, setup func(ctrl.Manager) error) pass {
		t.createWidget(subject, widgetv1.WidgetSpec{})
		t.patch(&widgetv1.Widget{}, subject, `{"metadata":{"finalizers":["example.com/other","proofs.example.com/clean-up"]}}`)
		t.deleteWidget(subject)
		t.run(setup)
		passes := t.awaitPasses(subject, 2)
		require.Equal(t, done, passes[0])
		require.Equal(t, []string{"example.com/other"}, t.widget(subject).Finalizers)
		return passes[1]
	}
	prove(t, "deletingfinalizer", proof{
		harmful: func(t *trial) {
			assert.Contains(t, passAfterRelease(t, wrong.Setup).err, "no new finalizers can be added if the object is being deleted")
		},
		harmless: func(t *trial) { assert.Equal(t, done, passAfterRelease(t, right.Setup)) },
	})
}
