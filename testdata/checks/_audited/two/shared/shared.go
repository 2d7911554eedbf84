// Package shared has the markers of two binaries.
package shared

import (
	"context"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=pods;services;secrets;configmaps,verbs=delete

// Run starts a manager with a reconciler for Widgets that deletes the objects.
func Run(objects ...client.Object) {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient(), objects}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type Reconciler struct {
	client.Client
	objects []client.Object
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for _, object := range r.objects {
		if err := r.Delete(ctx, object); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
