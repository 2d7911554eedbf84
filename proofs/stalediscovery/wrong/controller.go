// Package wrong asks once, at start-up, whether cert-manager is installed.
package wrong

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// NewManager returns the operator's manager, ready to start.
func NewManager(cfg *rest.Config) (ctrl.Manager, error) {
	scheme := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(widgetv1.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Scheme:     scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: ptr.To(true)},
	})
	if err != nil {
		return nil, err
	}
	discoveryClient, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return nil, err
	}
	// excerpt:begin
	hasCertManager, err := servesCertificates(discoveryClient)
	if err != nil {
		return nil, err
	}
	r := &Reconciler{Client: mgr.GetClient(), HasCertManager: hasCertManager}
	// excerpt:end
	return mgr, ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
	HasCertManager bool
}

// Reconcile records who issues the Widget's certificate.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	widget.Status.Message = "self-signed"
	if r.HasCertManager {
		widget.Status.Message = "cert-manager"
	}
	// excerpt:end
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func servesCertificates(discoveryClient discovery.DiscoveryInterface) (bool, error) {
	_, err := discoveryClient.ServerResourcesForGroupVersion("cert-manager.io/v1")
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}
