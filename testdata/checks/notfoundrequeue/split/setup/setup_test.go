package setup

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/notfoundrequeue/split/widgets"
)

// withSecretWatch is no evidence, since it is in a test file.
func withSecretWatch(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Owns(&corev1.Secret{}).Complete(&widgets.Reconciler{Client: mgr.GetClient()})
}
