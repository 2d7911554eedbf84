// Command manifest gets some of its permissions from a hand-written role.
package main

import (
	"context"

	coordinationv1 "k8s.io/api/coordination/v1"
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
	r := &Reconciler{Client: mgr.GetClient()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=get;list;watch

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// Quiet: role.yaml grants this.
	if err := r.Delete(ctx, &corev1.LimitRange{}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: kubebuilder's role for leader election grants this.
	if err := r.Create(ctx, &coordinationv1.Lease{}); err != nil {
		return ctrl.Result{}, err
	}

	// role.yaml has the resource, but not the verb.
	return ctrl.Result{}, r.Create(ctx, &corev1.ResourceQuota{}) // want "create on resourcequotas"
}
