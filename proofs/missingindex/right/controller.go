// Package right registers the index that its List needs.
package right

import (
	"context"
	"fmt"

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
func NewManager(ctx context.Context, cfg *rest.Config) (ctrl.Manager, error) {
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
	// excerpt:begin
	err = mgr.GetFieldIndexer().IndexField(ctx, &widgetv1.Widget{}, "spec.secretName",
		func(obj client.Object) []string {
			return []string{obj.(*widgetv1.Widget).Spec.SecretName}
		})
	// excerpt:end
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

// Reconcile reports how many Widgets use this one's Secret.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	var users widgetv1.WidgetList
	err := r.List(ctx, &users, client.InNamespace(widget.Namespace),
		client.MatchingFields{"spec.secretName": widget.Spec.SecretName})
	// excerpt:end
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = fmt.Sprintf("users of the Secret: %d", len(users.Items))
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}
