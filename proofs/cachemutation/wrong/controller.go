// Package wrong changes an object that belongs to an informer's cache.
package wrong

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
	Lister corelisters.ConfigMapLister
}

// Reconcile lays the Widget's message over the namespace's defaults, and publishes the result.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	settings, err := r.Lister.ConfigMaps(widget.Namespace).Get("defaults")
	if err != nil {
		return ctrl.Result{}, err
	}
	if widget.Spec.Message != "" && settings.Data != nil {
		settings.Data["message"] = widget.Spec.Message
	}
	// excerpt:end
	widget.Status.Message = settings.Data["message"]
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	clientset, err := kubernetes.NewForConfig(mgr.GetConfig())
	if err != nil {
		return err
	}
	factory := informers.NewSharedInformerFactory(clientset, 0)
	lister := factory.Core().V1().ConfigMaps().Lister()
	err = mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		factory.Start(ctx.Done())
		<-ctx.Done()
		factory.Shutdown()
		return nil
	}))
	if err != nil {
		return err
	}
	r := &Reconciler{Client: mgr.GetClient(), Lister: lister}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
