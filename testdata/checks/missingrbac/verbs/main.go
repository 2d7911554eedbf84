// Command verbs has a marker for each resource, and each but the first lacks a verb.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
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
	if err := (&WidgetReconciler{Client: mgr.GetClient(), Live: mgr.GetAPIReader()}).SetupWithManager(mgr); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}

type WidgetReconciler struct {
	client.Client
	Live client.Reader
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=get;list;watch
// +kubebuilder:rbac:groups=apps.example.com,resources=widgets/status,verbs=get;update
// +kubebuilder:rbac:groups=apps.example.com,resources=gadgets,verbs=get;create
// +kubebuilder:rbac:groups=apps.example.com,resources=notes,verbs=get;list;watch;delete
// +kubebuilder:rbac:groups="",resources=secrets;serviceaccounts,verbs=get
// +kubebuilder:rbac:groups="",resources=nodes,verbs=get;list
// +kubebuilder:rbac:groups="",resources=namespaces,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create
// +kubebuilder:rbac:groups="",resources=services,verbs=get;list;watch;create;update

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// A cached Get needs list and watch.
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); err != nil { // want "(?i)secret"
		return ctrl.Result{}, err
	}

	// A cached List needs watch too.
	if err := r.List(ctx, &corev1.NodeList{}); err != nil { // want "(?i)node"
		return ctrl.Result{}, err
	}

	// A live Get needs get.
	if err := r.Live.Get(ctx, client.ObjectKey{Name: w.Namespace}, &corev1.Namespace{}); err != nil { // want "(?i)namespace"
		return ctrl.Result{}, err
	}

	// CreateOrUpdate needs update.
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, cm, func() error { // want "(?i)configmap"
		cm.Data = w.Spec.Options
		return nil
	}); err != nil {
		return ctrl.Result{}, err
	}

	// CreateOrPatch needs patch.
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrPatch(ctx, r.Client, svc, func() error { // want "(?i)service"
		svc.Spec.Selector = w.Labels
		return nil
	}); err != nil {
		return ctrl.Result{}, err
	}

	// DeleteAllOf needs deletecollection.
	if err := r.DeleteAllOf(ctx, &appv1.Note{}, client.InNamespace(w.Namespace)); err != nil { // want "(?i)note"
		return ctrl.Result{}, err
	}

	// The kind is known only at the call of the wrapper.
	if err := fetch(ctx, r.Client, req.NamespacedName, &corev1.ServiceAccount{}); err != nil {
		return ctrl.Result{}, err
	}

	// The status may be updated, but not patched.
	base := w.DeepCopy()
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.MergeFrom(base)) // want "status"
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}). // want "(?i)gadget"
		Complete(r)
}

func fetch[T client.Object](ctx context.Context, c client.Client, key client.ObjectKey, obj T) error {
	return c.Get(ctx, key, obj) // want "(?i)serviceaccount"
}
