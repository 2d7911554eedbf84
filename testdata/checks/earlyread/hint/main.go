// Command hint asks, before the manager starts, whether objects exist.
package main

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

type tracker struct{ mayExist bool }

// Quiet: newTracker does without an answer.
func newTracker(ctx context.Context, c client.Client) *tracker {
	mayExist := true
	if err := c.Get(ctx, client.ObjectKey{Name: "log"}, &appv1.Note{}); apierrors.IsNotFound(err) {
		mayExist = false
	}
	return &tracker{mayExist: mayExist}
}

// ensureConfig never sees NotFound, and so never creates.
func ensureConfig(ctx context.Context, c client.Client) {
	if err := c.Get(ctx, client.ObjectKey{Name: "cluster"}, &appv1.ClusterConfig{}); apierrors.IsNotFound(err) { // want "ClusterConfig"
		_ = c.Create(ctx, &appv1.ClusterConfig{ObjectMeta: metav1.ObjectMeta{Name: "cluster"}})
	}
}

// hasGadget always says yes.
func hasGadget(ctx context.Context, c client.Client) bool {
	return !apierrors.IsNotFound(c.Get(ctx, client.ObjectKey{Name: "main"}, &appv1.Gadget{})) // want "Gadget"
}

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		panic(err)
	}
	ensureConfig(ctx, mgr.GetClient())
	ctrl.Log.Info("starting", "tracker", newTracker(ctx, mgr.GetClient()), "gadget", hasGadget(ctx, mgr.GetClient()))
	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}
