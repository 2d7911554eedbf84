// Command readonly turns parts of its reconciler off.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	r := &Reconciler{Client: mgr.GetClient(), ReadOnly: true, Evicts: os.Getenv("EVICT") != ""}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=list;watch

type Reconciler struct {
	client.Client
	ReadOnly, Prunes, Evicts bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	switch {
	case !r.ReadOnly:
		// Quiet: it is always read-only.
		return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
	case r.Prunes:
		// Quiet: nothing turns this on.
		return ctrl.Result{}, r.Delete(ctx, &corev1.Secret{})
	case r.Evicts:
		return ctrl.Result{}, r.Delete(ctx, &corev1.Pod{}) // want "delete on pods"
	}
	return ctrl.Result{}, nil
}
