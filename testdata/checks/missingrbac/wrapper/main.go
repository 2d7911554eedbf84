// Command wrapper has a client of its own, with a method that nothing calls.
package main

import (
	"context"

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
	r := &Reconciler{legacy{mgr.GetClient()}}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=list;watch

type legacy struct{ client.Client }

// Quiet: it is only there to complete the interface.
func (l legacy) DeleteAllOf(ctx context.Context, _ client.Object, options ...client.DeleteAllOfOption) error {
	return l.Client.DeleteAllOf(ctx, &corev1.ReplicationController{}, options...)
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Delete(ctx, &corev1.Pod{}) // want "delete on pods"
}
