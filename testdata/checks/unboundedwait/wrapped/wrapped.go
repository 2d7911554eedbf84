// Package wrapped waits through a wrapper that takes no context, so the finding is at its call.
package wrapped

import (
	"context"

	"time"

	"k8s.io/client-go/informers"
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/unboundedwait/shared"
)

// Reconciler starts informers and waits for them.
type Reconciler struct {
	Factory informers.SharedInformerFactory
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	running := shared.Start(r.Factory)
	running.AwaitFor(time.Minute)
	running.Await() // want "cache"
	return ctrl.Result{}, nil
}
