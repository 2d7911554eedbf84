// Command live does nothing before the start that needs the cache.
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
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme,
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	if err != nil {
		panic(err)
	}
	key := client.ObjectKey{Namespace: "default", Name: "settings"}

	// Quiet: the API reader, given to a helper that reconciles call with the cached client.
	if err := checkConfig(ctx, mgr.GetAPIReader()); err != nil {
		panic(err)
	}

	// Quiet: a client of its own.
	direct, err := client.New(mgr.GetConfig(), client.Options{Scheme: mgr.GetScheme()})
	if err != nil {
		panic(err)
	}
	if err := direct.Get(ctx, key, &corev1.ConfigMap{}); err != nil {
		panic(err)
	}

	// Quiet: a clientset.
	if _, err := kubernetes.NewForConfigOrDie(mgr.GetConfig()).CoreV1().Nodes().List(ctx, metav1.ListOptions{}); err != nil {
		panic(err)
	}

	// Quiet: a kind in DisableFor, and its list.
	if err := mgr.GetClient().Get(ctx, key, &corev1.Secret{}); err != nil {
		panic(err)
	}
	if err := mgr.GetClient().List(ctx, &corev1.SecretList{}); err != nil {
		panic(err)
	}

	// Quiet: unstructured reads are live by default.
	gadget := &unstructured.Unstructured{}
	gadget.SetGroupVersionKind(appv1.GroupVersion.WithKind("Gadget"))
	if err := mgr.GetClient().Get(ctx, key, gadget); err != nil {
		panic(err)
	}

	// Quiet: writes never use the cache.
	if err := client.IgnoreAlreadyExists(mgr.GetClient().Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}})); err != nil {
		panic(err)
	}

	// Quiet: an index is meant to be added before the start.
	if err := mgr.GetFieldIndexer().IndexField(ctx, &appv1.Widget{}, "spec.image", image); err != nil {
		panic(err)
	}

	if err := (&WidgetReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}

func image(obj client.Object) []string {
	return []string{obj.(*appv1.Widget).Spec.Image}
}

func checkConfig(ctx context.Context, reader client.Reader) error {
	return reader.Get(ctx, client.ObjectKey{Name: "cluster"}, &appv1.ClusterConfig{})
}

type WidgetReconciler struct{ client.Client }

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, checkConfig(ctx, r.Client)
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}
