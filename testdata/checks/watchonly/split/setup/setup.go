package setup

import (
	configv1 "github.com/openshift/api/config/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/watchonly/split/apiserver"
)

func Controllers(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&configv1.APIServer{}).Complete(&apiserver.Reconciler{Client: mgr.GetClient()})
}
