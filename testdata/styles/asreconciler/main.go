// Command asreconciler has reconcilers that are given their object.
package main

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	c := mgr.GetClient()
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("sound").
		For(&appsv1.Deployment{}).
		Complete(reconcile.AsReconciler(c, &sound{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("faulty").
		For(&appsv1.Deployment{}).
		Owns(&corev1.Service{}). // want "deadwatch:"
		Complete(reconcile.AsReconciler(c, &faulty{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).
		For(&corev1.ConfigMap{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "generationpredicate:"
		Complete(reconcile.AsReconciler(c, &filtered{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("trusting").
		For(&appsv1.Deployment{}).
		Complete(reconcile.AsReconciler(c, &trusting{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("patient").
		For(&appsv1.Deployment{}).
		Complete(reconcile.AsReconciler(c, &patient{Pause: resync / 2})))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
