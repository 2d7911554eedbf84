// Command multicluster reconciles the objects of whichever cluster a request names.
package main

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	mcbuilder "sigs.k8s.io/multicluster-runtime/pkg/builder"
	mcmanager "sigs.k8s.io/multicluster-runtime/pkg/manager"
)

func main() {
	mgr, err := mcmanager.New(ctrl.GetConfigOrDie(), nil, ctrl.Options{})
	utilruntime.Must(err)
	utilruntime.Must(mcbuilder.ControllerManagedBy(mgr).Named("sound").
		For(&appsv1.Deployment{}, mcbuilder.WithEngageWithLocalCluster(true)).
		Complete(&sound{mgr}))
	utilruntime.Must(mcbuilder.ControllerManagedBy(mgr).Named("faulty").
		For(&appsv1.Deployment{}).
		Owns(&corev1.Service{}). // want "deadwatch:"
		Complete(&faulty{mgr}))
	utilruntime.Must(mcbuilder.ControllerManagedBy(mgr).
		For(&corev1.ConfigMap{}, mcbuilder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "generationpredicate:"
		Complete(&filtered{mgr}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
