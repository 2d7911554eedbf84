// Command indexed has an index for each of its lists, registered in each of the usual ways.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/missingindex/indexed/index"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		panic(err)
	}
	if err := mgr.GetCache().IndexField(ctx, &corev1.Pod{}, "spec.nodeName", nodeName); err != nil {
		panic(err)
	}
	if err := index.Register(ctx, mgr.GetFieldIndexer()); err != nil {
		panic(err)
	}
	if err := (&WidgetReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}

func nodeName(obj client.Object) []string {
	return []string{obj.(*corev1.Pod).Spec.NodeName}
}

type WidgetReconciler struct{ client.Client }

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Quiet: registered in main, on the cache.
	if err := r.List(ctx, &corev1.PodList{}, client.MatchingFields{"spec.nodeName": w.Spec.Options["node"]}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: registered through a generic wrapper.
	if err := r.List(ctx, &appv1.GadgetList{}, client.MatchingFields{index.WidgetName: w.Name}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: registered from a table.
	if err := r.List(ctx, &corev1.SecretList{}, client.MatchingFields{index.Name: w.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.List(ctx, &corev1.ServiceList{}, index.Named(w.Name)); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: labels and namespaces need no index.
	if err := r.List(ctx, &appv1.NoteList{}, client.InNamespace(w.Namespace), client.MatchingLabels{"app": w.Name}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: options without a field selector.
	return ctrl.Result{}, r.List(ctx, &corev1.NodeList{}, &client.ListOptions{LabelSelector: labels.Everything()})
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}
