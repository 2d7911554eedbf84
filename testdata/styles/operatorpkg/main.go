// Command operatorpkg has reconcilers with a Result of that library, and one that has no object.
package main

import (
	"context"
	"time"

	"github.com/awslabs/operatorpkg/reconciler"
	"github.com/awslabs/operatorpkg/singleton"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	c := mgr.GetClient()
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("sound").
		For(&appsv1.Deployment{}).
		Complete(reconciler.AsReconciler(&sound{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("faulty").
		For(&appsv1.Deployment{}).
		Owns(&corev1.Service{}). // want "deadwatch:"
		Complete(reconciler.AsReconciler(&faulty{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).
		For(&corev1.ConfigMap{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "generationpredicate:"
		Complete(reconciler.AsReconciler(&filtered{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("sweeper").
		WatchesRawSource(singleton.Source()).
		Complete(singleton.AsReconciler(&sweeper{c})))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).Named("ticker").
		WatchesRawSource(singleton.Source()).
		Complete(singleton.AsReconciler(ticker{})))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type sweeper struct{ client.Client }

func (r *sweeper) Reconcile(ctx context.Context) (reconciler.Result, error) {
	if err := r.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace("scratch")); err != nil {
		// No event will ever start another run.
		return reconciler.Result{}, nil // want "droppedrequeue:"
	}
	return reconciler.Result{RequeueAfter: singleton.RequeueImmediately}, nil
}

// ticker makes no request at all.
type ticker struct{}

func (ticker) Reconcile(context.Context) (reconciler.Result, error) {
	return reconciler.Result{RequeueAfter: time.Minute}, nil
}
