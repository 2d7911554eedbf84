// Command statusonly uses CreateOrPatch to change the status of objects that it has listed.
package main

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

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

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widgets appv1.WidgetList
	if err := r.List(ctx, &widgets); err != nil {
		return ctrl.Result{}, err
	}
	for i := range widgets.Items {
		widget := &widgets.Items[i]
		// Neither create nor patch on the Widget itself is needed.
		_, err := controllerutil.CreateOrPatch(ctx, r.Client, widget, func() error { // want "patch on widgets.apps.example.com/status"
			meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Seen", ObservedGeneration: widget.Generation})
			return nil
		})
		if err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
