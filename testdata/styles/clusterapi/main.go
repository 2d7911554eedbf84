// Command clusterapi saves its objects with Cluster API's patch helper.
package main

import (
	appsv1 "k8s.io/api/apps/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	c := mgr.GetClient()
	add := func(name string, r reconcile.Reconciler) {
		utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named(name).For(&appsv1.Deployment{}).Complete(r))
	}
	add("sound", &sound{c})
	add("late", &late{c})
	add("heedless", &heedless{c})
	add("hasty", &hasty{c})
	add("clinging", &clinging{c})
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
