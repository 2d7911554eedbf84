package setup

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/notfoundrequeue/split/widgets"
)

// Controllers watches Secrets, but for another controller than the one that waits for them.
func Controllers(mgr ctrl.Manager) error {
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&widgets.Reconciler{Client: mgr.GetClient()}); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(reconcile.Func(audit))
}

func audit(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctrl.LoggerFrom(ctx).Info("secret changed", "name", req.Name)
	return ctrl.Result{}, nil
}
