// Command scale may scale anything, and no more.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=list;watch
// +kubebuilder:rbac:groups=*,resources=*/scale,verbs=get;update

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	deployment, size := &appsv1.Deployment{}, &autoscalingv1.Scale{}
	// Quiet: the wildcard has the subresource of every kind.
	if err := r.SubResource("scale").Get(ctx, deployment, size); err != nil {
		return ctrl.Result{}, err
	}
	size.Spec.Replicas++
	if err := r.SubResource("scale").Update(ctx, deployment, client.WithSubResourceBody(size)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Delete(ctx, deployment) // want "delete on deployments.apps"
}
