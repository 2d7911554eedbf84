// Command unindexed lists by field in each spelling, and registers no index.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/missingindex/unindexed/drain"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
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
	// MatchingFields.
	if err := r.List(ctx, &appv1.GadgetList{}, client.InNamespace(w.Namespace), client.MatchingFields{"spec.widgetName": w.Name}); err != nil { // want "Gadget"
		return ctrl.Result{}, err
	}

	// A selector, on a field that the API server would know.
	if err := r.List(ctx, &corev1.ServiceList{}, client.MatchingFieldsSelector{Selector: fields.OneTermEqualSelector("metadata.name", w.Name)}); err != nil { // want "Service"
		return ctrl.Result{}, err
	}

	// Options that are gathered in a slice.
	options := []client.ListOption{client.InNamespace(w.Namespace)}
	options = append(options, client.MatchingFields{"spec.text": w.Name})
	if err := r.List(ctx, &appv1.NoteList{}, options...); err != nil { // want "Note"
		return ctrl.Result{}, err
	}

	_, err := drain.New(r.Client).Pods(ctx, w.Spec.Options["node"])
	return ctrl.Result{}, err
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.forSecret)).
		Complete(r)
}

// forSecret lists in a map function.
func (r *WidgetReconciler) forSecret(ctx context.Context, secret client.Object) []ctrl.Request {
	var widgets appv1.WidgetList
	if err := r.List(ctx, &widgets, client.MatchingFields{"spec.secretName": secret.GetName()}); err != nil { // want "Widget"
		return nil
	}
	var requests []ctrl.Request
	for i := range widgets.Items {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widgets.Items[i])})
	}
	return requests
}
