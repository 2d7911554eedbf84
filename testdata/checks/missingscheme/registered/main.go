// Command registered has every kind that it uses, registered in each of the usual ways.
package main

import (
	"context"

	configv1 "github.com/openshift/api/config/v1"
	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/missingscheme/registered/apis"
)

func main() {
	scheme := apis.NewScheme()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		panic(err)
	}
	if err := configv1.Install(mgr.GetScheme()); err != nil {
		panic(err)
	}
	direct, err := client.New(mgr.GetConfig(), client.Options{Scheme: mgr.GetScheme()})
	if err != nil {
		panic(err)
	}

	// Quiet: the second client shares the manager's scheme.
	if err := direct.List(context.Background(), &configv1.ClusterOperatorList{}); err != nil {
		panic(err)
	}

	if err := (&WidgetReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}

type WidgetReconciler struct{ client.Client }

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Quiet: registered in a loop.
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: registered by a SchemeBuilder that an init function extends.
	if err := r.List(ctx, &monitoringv1.ServiceMonitorList{}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: registered after the manager was made.
	return ctrl.Result{}, r.Get(ctx, client.ObjectKey{Name: "cluster"}, &configv1.Proxy{})
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&routev1.Route{}).
		Complete(r)
}
