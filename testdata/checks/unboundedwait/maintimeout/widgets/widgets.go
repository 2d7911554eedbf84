// Package widgets cannot know that its manager sets a timeout.
package widgets

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

type reconciler struct{ client.Client }

func SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&reconciler{mgr.GetClient()})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	exists := func(ctx context.Context) (bool, error) {
		return r.Get(ctx, req.NamespacedName, &appv1.Gadget{}) == nil, nil
	}
	// Quiet: the manager's timeout ends this one.
	if err := wait.PollUntilContextCancel(ctx, time.Second, true, exists); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, wait.PollUntilContextCancel(context.Background(), time.Second, true, exists) // want "poll"
}
