// Command incontext passes the manager's options in a context.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

type optionsKey struct{}

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(appv1.AddToScheme(scheme))
	run(context.WithValue(ctrl.SetupSignalHandler(), optionsKey{}, ctrl.Options{Scheme: scheme}))
}

func run(ctx context.Context) {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctx.Value(optionsKey{}).(ctrl.Options))
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctx))
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Delete(ctx, &appsv1.Deployment{}) // want "Deployment is never added"
}
