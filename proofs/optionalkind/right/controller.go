// Package right configures the cache for an optional kind only where it is served.
package right

import (
	"context"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile marks the Widget ready.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// NewManager returns the operator's manager, ready to start.
func NewManager(cfg *rest.Config) (ctrl.Manager, error) {
	scheme := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(widgetv1.AddToScheme(scheme))
	utilruntime.Must(monitoringv1.AddToScheme(scheme))
	discoveryClient, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return nil, err
	}
	ours := labels.SelectorFromSet(labels.Set{"app": "widget"})
	// excerpt:begin
	byObject := map[client.Object]cache.ByObject{}
	_, err = discoveryClient.ServerResourcesForGroupVersion("monitoring.coreos.com/v1")
	if err == nil {
		byObject[&monitoringv1.ServiceMonitor{}] = cache.ByObject{Label: ours}
	} else if !apierrors.IsNotFound(err) {
		return nil, err
	}
	// excerpt:end
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Scheme:     scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: ptr.To(true)},
		Cache:      cache.Options{ByObject: byObject},
	})
	if err != nil {
		return nil, err
	}
	r := &Reconciler{Client: mgr.GetClient()}
	return mgr, ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
