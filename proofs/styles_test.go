package proofs

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	applyright "github.com/opvet/opvet/proofs/deadwatch/apply/right"
	applywrong "github.com/opvet/opvet/proofs/deadwatch/apply/wrong"
	queueright "github.com/opvet/opvet/proofs/droppedrequeue/workqueue/right"
	queuewrong "github.com/opvet/opvet/proofs/droppedrequeue/workqueue/wrong"
	helperright "github.com/opvet/opvet/proofs/emptypatch/helper/right"
	helperwrong "github.com/opvet/opvet/proofs/emptypatch/helper/wrong"
)

// The first Create of a controller with its own work queue fails.
func TestWorkQueue(t *testing.T) {
	failFirstCreate := func(t *trial, run func(context.Context, kubernetes.Interface, string) error) {
		var failed atomic.Bool
		t.wire.tamper = func(req *http.Request, send roundTripFunc) (*http.Response, error) {
			if req.Method == http.MethodPost && failed.CompareAndSwap(false, true) {
				return nil, errors.New("the network is down")
			}
			return send(req)
		}
		stopped := make(chan error, 1)
		go func() { stopped <- run(t.Context(), kubernetes.NewForConfigOrDie(t.twinConfig), t.namespace) }()
		t.Cleanup(func() { assert.NoError(t, <-stopped) })
		t.create(&corev1.ServiceAccount{ObjectMeta: t.meta(subject)})
		t.await("the Create has failed", failed.Load)
	}
	prove(t, "droppedrequeue/workqueue", proof{
		harmful: func(t *trial) {
			failFirstCreate(t, queuewrong.Run)
			t.create(&corev1.ServiceAccount{ObjectMeta: t.meta("control")})
			t.awaitMessage("control", "welcome")
			assert.Nil(t, t.configMapData(subject), "the one worker went on to a later key, and never came back")
		},
		harmless: func(t *trial) {
			failFirstCreate(t, queueright.Run)
			t.awaitMessage(subject, "welcome")
		},
	})
}

// Somebody deletes a ConfigMap that the controller applied.
func TestApply(t *testing.T) {
	spec := widgetv1.WidgetSpec{Message: "wanted"}
	deleteApplied := func(t *trial, setup func(ctrl.Manager) error) ctrl.Manager {
		mgr := t.run(setup)
		t.createWidget(subject, spec)
		t.awaitCached(mgr, subject, &corev1.ConfigMap{})
		t.deleteConfigMap(subject)
		return mgr
	}
	prove(t, "deadwatch/apply", proof{
		harmful: func(t *trial) {
			mgr := deleteApplied(t, applywrong.Setup)

			// A later event on the same watch gets through, for a ConfigMap with a controller reference.
			control := t.awaitControl(spec)
			controlled := &corev1.ConfigMap{ObjectMeta: t.meta("controlled")}
			require.NoError(t, controllerutil.SetControllerReference(t.widget(control), controlled, mgr.GetScheme()))
			t.create(controlled)
			t.awaitPasses(control, 2)
			assert.Nil(t, t.configMapData(subject))
		},
		harmless: func(t *trial) {
			deleteApplied(t, applyright.Setup)
			t.awaitMessage(subject, "wanted")
		},
	})
}

// Both twins' deferred Patch succeeds; only one of them has anything to send.
func TestPatchHelper(t *testing.T) {
	savedPhase := func(t *trial, setup func(ctrl.Manager) error) string {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		require.Equal(t, done, t.awaitPasses(subject, 1)[0])
		return t.widget(subject).Status.Phase
	}
	prove(t, "emptypatch/helper", proof{
		harmful: func(t *trial) {
			assert.Empty(t, savedPhase(t, helperwrong.Setup))
			assert.Empty(t, t.wire.statuses(http.MethodPatch, subject))
		},
		harmless: func(t *trial) { assert.Equal(t, "Ready", savedPhase(t, helperright.Setup)) },
	})
}
