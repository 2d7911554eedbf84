// Command review tidies up after a TokenReview, which no role can make possible.
package main

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&Reconciler{mgr.GetClient()}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	review := &authenticationv1.TokenReview{}
	if err := r.Create(ctx, review); err != nil {
		return ctrl.Result{}, err
	}
	_ = r.Delete(ctx, review)                          // Quiet: reviews are never stored.
	return ctrl.Result{}, r.Delete(ctx, &corev1.Pod{}) // want "delete on pods"
}
