// Command namespaced works in one namespace, and so do the markers that it is offered.
package main

import (
	"context"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	options := ctrl.Options{Scheme: kinds.Scheme}
	options.Cache.DefaultNamespaces = map[string]cache.Config{os.Getenv("WATCH_NAMESPACE"): {}}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups="",resources=nodes,verbs=patch
// +kubebuilder:rbac:groups=apps.example.com,namespace=system,resources=widgets,verbs=list;watch
// +kubebuilder:rbac:groups=apps,namespace=system,resources=deployments,verbs=create
// +kubebuilder:rbac:groups="",namespace=system,resources=pods,verbs=create

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Delete(ctx, &appsv1.Deployment{}); err != nil { // want "namespace=system,resources=deployments,verbs=delete"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Delete(ctx, &corev1.Service{}) // want "namespace=system,resources=services,verbs=delete"
}
