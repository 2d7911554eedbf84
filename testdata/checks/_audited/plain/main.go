// Command plain is granted more than it uses.
package main

import (
	"context"
	"flag"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	elect := flag.Bool("leader-elect", false, "")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme, LeaderElection: *elect})
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient(), mgr.GetEventRecorderFor("widgets")}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=get;list;watch;delete
// +kubebuilder:rbac:groups=apps.example.com,resources=widgets/finalizers,verbs=get;update
// +kubebuilder:rbac:groups=apps,resources=*,verbs=*
// +kubebuilder:rbac:groups="",resources=secrets,verbs=list;watch;update;delete
// +kubebuilder:rbac:groups="",resources=events,verbs=create;patch
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=get;list;create;update
// +kubebuilder:rbac:groups=security.openshift.io,resources=securitycontextconstraints,verbs=use

type Reconciler struct {
	client.Client
	events record.EventRecorder
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, deployment, secret := &appv1.Widget{}, &appsv1.Deployment{}, &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := ctrl.SetControllerReference(widget, deployment, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, deployment); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	if err := controllerutil.SetOwnerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	r.events.Event(widget, corev1.EventTypeNormal, "Adopted", secret.Name)
	return ctrl.Result{}, r.Update(ctx, secret)
}
