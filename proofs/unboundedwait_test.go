package proofs

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/unboundedwait/right"
	"github.com/opvet/opvet/proofs/unboundedwait/wrong"
)

// One Widget's Deployment never becomes available. A second Widget has nothing to wait for.
func TestUnboundedWait(t *testing.T) {
	const bystander = "bystander"
	polls := func(t *trial) int { return len(t.wire.requests(http.MethodGet, "/deployments/"+subject)) }
	queueBehindWait := func(t *trial, setup func(ctrl.Manager) error) {
		t.createDeployment(subject)
		t.createDeployment(bystander)
		t.makeAvailable(bystander)

		mgr := t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		t.await("the wait has begun", func() bool { return polls(t) > 0 })
		t.createWidget(bystander, widgetv1.WidgetSpec{})
		t.awaitCached(mgr, bystander, &widgetv1.Widget{})
	}
	prove(t, "unboundedwait", proof{
		harmful: func(t *trial) {
			queueBehindWait(t, wrong.Setup)
			enough := polls(t) + 40 // twice as many as fit in the right twin's deadline
			t.await("the wait has gone on", func() bool { return polls(t) >= enough })
			assert.Empty(t, t.passes(subject), "Reconcile has not returned")
			assert.Zero(t, passLog.started(t.key(bystander)), "no other Widget gets the worker")

			// Nothing but the wait held the second Widget up.
			t.makeAvailable(subject)
			t.awaitReady(bystander)
		},
		harmless: func(t *trial) {
			queueBehindWait(t, right.Setup)
			t.awaitReady(bystander)
			assert.Contains(t, t.passes(subject)[0].err, "deadline")
		},
	})
}
