// Command live sends its field selectors to the API server.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme,
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Event{}}}},
	})
	if err != nil {
		panic(err)
	}
	if err := (&WidgetReconciler{Client: mgr.GetClient(), Live: mgr.GetAPIReader(), Clientset: kubernetes.NewForConfigOrDie(mgr.GetConfig())}).SetupWithManager(mgr); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}

type WidgetReconciler struct {
	client.Client
	Live      client.Reader
	Clientset kubernetes.Interface
}

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	onNode := client.MatchingFields{"spec.nodeName": w.Spec.Options["node"]}

	// Quiet: the API reader.
	if err := r.Live.List(ctx, &corev1.PodList{}, onNode); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: a kind in DisableFor.
	if err := r.List(ctx, &corev1.EventList{}, client.MatchingFields{"involvedObject.name": w.Name}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: unstructured reads are live by default.
	pods := &unstructured.UnstructuredList{}
	pods.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("PodList"))
	if err := r.List(ctx, pods, onNode); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: a write.
	if err := r.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(w.Namespace), onNode); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: a clientset.
	_, err := r.Clientset.CoreV1().Pods(w.Namespace).List(ctx, metav1.ListOptions{FieldSelector: "status.phase=Running"})
	return ctrl.Result{}, err
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}
