// Package setup wires the controllers.
package setup

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/operator/internal/controller"
)

// Controllers watches no Secret, although the reconciler waits for one.
func Controllers(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.Service{}).
		Complete(&controller.Reconciler{Client: mgr.GetClient()})
}
