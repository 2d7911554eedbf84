// Package right reads from the API server before the manager has started.
package right

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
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
func NewManager(ctx context.Context, namespace string, cfg *rest.Config) (ctrl.Manager, error) {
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
	var settings corev1.ConfigMap
	key := client.ObjectKey{Namespace: namespace, Name: "settings"}
	// excerpt:begin
	if err := mgr.GetAPIReader().Get(ctx, key, &settings); err != nil {
		return nil, fmt.Errorf("reading settings: %w", err)
	}
	// excerpt:end
	r := &Reconciler{Client: mgr.GetClient(), Greeting: settings.Data["greeting"]}
	return mgr, ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
	Greeting string
}

// Reconcile publishes the configured greeting.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Message = r.Greeting
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}
