package proofs

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// trial is one run of one twin, in a namespace of its own.
type trial struct {
	*testing.T
	*server
	namespace string
	// wire sees, and can tamper with, every request made with twinConfig.
	wire       *wire
	twinConfig *rest.Config
}

func newTrial(t *testing.T) *trial {
	shared, err := sharedServer()
	require.NoError(t, err, "starting the API server")
	tr := &trial{T: t, server: shared, twinConfig: rest.CopyConfig(shared.config)}
	tr.namespace = tr.createNamespace()
	tr.wire = &wire{namespace: tr.namespace}
	tr.twinConfig.Wrap(tr.wire.wrap)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("requests: %.4000s", fmt.Sprint(tr.wire.requests("", "")))
		}
	})
	return tr
}

// run starts a twin that adds itself to a manager.
func (t *trial) run(setup func(ctrl.Manager) error) ctrl.Manager {
	t.Helper()
	mgr, err := ctrl.NewManager(t.twinConfig, ctrl.Options{
		Scheme:     t.admin.Scheme(),
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: ptr.To(true)},
	})
	require.NoError(t, err)
	return t.start(mgr, setup(mgr))
}

// start takes the results of a twin's NewManager, and runs the manager until the trial ends.
func (t *trial) start(mgr ctrl.Manager, err error) ctrl.Manager {
	t.Helper()
	require.NoError(t, err)
	stopped := make(chan error, 1)
	go func() { stopped <- mgr.Start(t.Context()) }()
	t.Cleanup(func() { assert.NoError(t, <-stopped) })
	return mgr
}

// await returns once the condition holds.
func (t *trial) await(what string, condition func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !condition() {
		require.True(t, time.Now().Before(deadline), "gave up waiting until %s", what)
		time.Sleep(25 * time.Millisecond)
	}
}

// passes returns the outcomes of the finished reconciles of an object.
func (t *trial) passes(name string) []pass {
	return passLog.finished(t.key(name))
}

// awaitPasses waits for at least n reconciles of an object to finish.
func (t *trial) awaitPasses(name string, n int) []pass {
	t.Helper()
	t.await(fmt.Sprintf("%s has been reconciled %d times", name, n), func() bool { return len(t.passes(name)) >= n })
	return t.passes(name)
}

// awaitReady waits for a Widget's phase to be Ready, and returns its status.
func (t *trial) awaitReady(name string) widgetv1.WidgetStatus {
	t.Helper()
	t.await(name+" is ready", func() bool { return t.widget(name).Status.Phase == "Ready" })
	return t.widget(name).Status
}

// awaitControl creates one more Widget and waits for its reconcile. One watch delivers events in
// order to a queue with one worker, so whatever earlier Widget events caused has happened by then.
func (t *trial) awaitControl(spec widgetv1.WidgetSpec) string {
	t.Helper()
	control := &widgetv1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: t.namespace, GenerateName: "control-"}, Spec: spec}
	t.create(control)
	t.awaitPasses(control.Name, 1)
	return control.Name
}

// awaitCached waits until the manager's cache holds an object.
func (t *trial) awaitCached(mgr ctrl.Manager, name string, obj client.Object) {
	t.Helper()
	t.await(name+" is in the cache", func() bool { return mgr.GetCache().Get(t.Context(), t.key(name), obj) == nil })
}

// awaitDiscovery waits until discovery's answer about a group version is as wanted.
func (t *trial) awaitDiscovery(groupVersion string, wanted func(error) bool) {
	t.Helper()
	t.await("discovery changes for "+groupVersion, func() bool {
		_, err := t.discovery.ServerResourcesForGroupVersion(groupVersion)
		return wanted(err)
	})
}
