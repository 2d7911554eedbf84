// Command kubectl leaves its work to another program.
package main

import (
	"context"
	"os/exec"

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
// +kubebuilder:rbac:groups="",resources=pods,verbs=create

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, exec.CommandContext(ctx, "/usr/bin/kubectl", "apply", "-f", req.Name).Run()
}
