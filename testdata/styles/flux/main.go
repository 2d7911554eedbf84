// Command flux sets up its controllers through Flux's wrapper of the builder, and saves with its patcher.
package main

import (
	"os"

	fluxctrl "github.com/fluxcd/pkg/runtime/controller"
	"github.com/fluxcd/pkg/runtime/predicates"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	c := mgr.GetClient()
	r := fluxctrl.WrapReconciler(&sound{c})
	changed := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicates.ReconcileRequestedPredicate{})
	var blder *builder.Builder
	if os.Getenv("CANCEL_STALE_RUNS") != "" {
		blder = fluxctrl.NewControllerManagedBy(mgr, r).For(&appsv1.Deployment{}, changed).Builder
	} else {
		blder = ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}, builder.WithPredicates(changed))
	}
	utilruntime.Must(blder.Complete(r))

	f := fluxctrl.WrapReconciler(&faulty{c})
	utilruntime.Must(fluxctrl.NewControllerManagedBy(mgr, f).
		For(&appsv1.Deployment{}, predicate.ResourceVersionChangedPredicate{}).
		Named("faulty").
		Owns(&corev1.Service{}). // want "deadwatch:"
		Complete(f))

	g := fluxctrl.WrapReconciler(&filtered{c})
	utilruntime.Must(fluxctrl.NewControllerManagedBy(mgr, g).
		For(&corev1.ConfigMap{}, predicate.GenerationChangedPredicate{}). // want "generationpredicate:"
		Complete(g))

	add := func(name string, r reconcile.Reconciler) {
		utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named(name).For(&appsv1.Deployment{}).Complete(r))
	}
	add("patching", &patching{c})
	add("late", &late{c})
	add("heedless", &heedless{c})
	add("hasty", &hasty{c})
	add("clinging", &clinging{c})
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
