package proofs

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/maporder/right"
	"github.com/opvet/opvet/proofs/maporder/wrong"
)

// The Widget has so many labels that two walks hardly ever agree, and is then left alone.
func TestMapOrder(t *testing.T) {
	start := func(t *trial, setup func(ctrl.Manager) error) {
		widget := &widgetv1.Widget{ObjectMeta: t.meta(subject)}
		for i := range 2000 {
			metav1.SetMetaDataLabel(&widget.ObjectMeta, strconv.Itoa(i), "")
		}
		t.run(setup)
		t.create(widget)
	}
	prove(t, "maporder", proof{
		harmful: func(t *trial) {
			start(t, wrong.Setup)
			t.awaitPasses(subject, 6)
			assert.EqualValues(t, 1, t.widget(subject).Generation, "the controller has woken itself")
		},
		harmless: func(t *trial) {
			start(t, right.Setup)
			t.awaitPasses(subject, 2)
			t.awaitControl(widgetv1.WidgetSpec{})
			assert.Equal(t, []pass{done, done}, t.passes(subject), "one pass for the creation, and one for the status")
		},
	})
}
