// Package leastrole is a correct operator, most of whose permissions have no call of their own: it
// elects a leader, records events, sets owner references and applies.
package leastrole

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Namespace is where the operator keeps its Lease.
const Namespace = "widget-system"

// NewManager returns the operator's manager, ready to start.
func NewManager(cfg *rest.Config, lease string) (ctrl.Manager, error) {
	scheme := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(widgetv1.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Scheme:                  scheme,
		LeaderElection:          true,
		LeaderElectionID:        lease,
		LeaderElectionNamespace: Namespace,
		Metrics:                 metricsserver.Options{BindAddress: "0"},
		Controller:              config.Controller{SkipNameValidation: ptr.To(true)},
	})
	if err != nil {
		return nil, err
	}
	r := &Reconciler{Client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorder("widgets")}
	return mgr, ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Owns(&corev1.ConfigMap{}).Complete(r)
}

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
	live   client.Reader
	events events.EventRecorder
}

// Reconcile publishes a Widget's message in a ConfigMap, and adopts its Secret.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, &widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.adoptSecret(ctx, &widget); err != nil {
		return ctrl.Result{}, err
	}
	r.events.Eventf(&widget, nil, corev1.EventTypeNormal, "Published", "Publish", "The message is published")
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Reconciler) publish(ctx context.Context, widget *widgetv1.Widget) error {
	owner := metav1ac.OwnerReference().
		WithAPIVersion(widgetv1.GroupVersion.String()).WithKind("Widget").WithName(widget.Name).WithUID(widget.UID).
		WithController(true).WithBlockOwnerDeletion(true)
	configMap := corev1ac.ConfigMap(widget.Name, widget.Namespace).
		WithOwnerReferences(owner).
		WithData(map[string]string{"message": widget.Spec.Message})
	return r.Apply(ctx, configMap, client.FieldOwner("widgets"), client.ForceOwnership)
}

func (r *Reconciler) adoptSecret(ctx context.Context, widget *widgetv1.Widget) error {
	var secret corev1.Secret
	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}
	if err := r.live.Get(ctx, key, &secret); err != nil {
		return err
	}
	if err := controllerutil.SetOwnerReference(widget, &secret, r.Scheme()); err != nil {
		return err
	}
	return r.Update(ctx, &secret)
}
