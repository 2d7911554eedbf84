// Command apply makes its writes with each form of server-side apply.
package main

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=list;watch;create;patch
// +kubebuilder:rbac:groups=apps,resources=deployments/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=configmaps;secrets;serviceaccounts;services,verbs=list;watch;create;patch

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("sound").
		For(&appsv1.Deployment{}).
		Owns(&corev1.ConfigMap{}).
		Complete(&sound{mgr.GetClient(), kubernetes.NewForConfigOrDie(mgr.GetConfig())}))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("faulty").
		For(&appsv1.Deployment{}).
		Owns(&corev1.Service{}). // want "deadwatch:"
		Complete(&faulty{mgr.GetClient()}))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("counting").
		For(&appsv1.Deployment{}).
		Complete(&counting{mgr.GetClient()}))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("releasing").
		For(&appsv1.Deployment{}).
		Complete(&releasing{mgr.GetClient()}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
