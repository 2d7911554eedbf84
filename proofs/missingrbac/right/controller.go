// Package right asks for the list and watch that a cached read needs.
package right

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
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
	r := &Reconciler{Client: mgr.GetClient()}
	return mgr, ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// +kubebuilder:rbac:groups=proofs.example.com,resources=widgets,verbs=get;list;watch
// +kubebuilder:rbac:groups=proofs.example.com,resources=widgets/status,verbs=update
// excerpt:begin
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch
// excerpt:end

// Reconcile reports the state of the Widget's Deployment.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	var deployment appsv1.Deployment
	if err := r.Get(ctx, req.NamespacedName, &deployment); err != nil {
		return ctrl.Result{}, err
	}
	// excerpt:end
	widget.Status.Message = fmt.Sprintf("%d available", deployment.Status.AvailableReplicas)
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}
