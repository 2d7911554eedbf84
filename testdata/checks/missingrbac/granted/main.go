// Command granted has every rule that it needs, in each spelling that controller-gen accepts.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/missingrbac/granted/storage"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme,
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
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

//+kubebuilder:rbac:groups=apps.example.com,resources=widgets;widgets/status,verbs=get;list;watch;update
// +kubebuilder:rbac:groups=core,resources=configmaps,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=secrets;namespaces,verbs=get
// +kubebuilder:rbac:groups="",resources=services,verbs=get;list;watch
// +kubebuilder:rbac:verbs=create;update,resources=services,groups=""
// +kubebuilder:rbac:groups="",namespace=system,resources=endpoints,verbs=create
// +kubebuilder:rbac:groups="",resources=serviceaccounts,resourceNames=builder,verbs=delete
// +kubebuilder:rbac:groups=apps,resources=*,verbs=*
// +kubebuilder:rbac:groups="*",resources="jobs",verbs="create"
// +kubebuilder:rbac:groups={"networking.k8s.io","extensions"},resources={ingresses,networkpolicies},verbs={"list","watch","create"}

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Quiet: a cached Get does not need get, and "core" is the empty group.
	if err := r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: live reads need neither list nor watch.
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Live.Get(ctx, client.ObjectKey{Name: w.Namespace}, &corev1.Namespace{}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: two markers add up.
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, svc, func() error {
		svc.Spec.Selector = w.Labels
		return nil
	}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: rules limited to a namespace or a name.
	if err := r.Create(ctx, &corev1.Endpoints{ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: w.Name}}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Delete(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: "builder"}}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: wildcards.
	if err := r.Delete(ctx, &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: lists in braces, and a plural in -ies.
	if err := r.Create(ctx, &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: the kind is not known.
	obj := &unstructured.Unstructured{}
	if err := obj.UnmarshalJSON([]byte(w.Spec.Options["manifest"])); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, obj); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: the markers are in another package of the binary.
	if err := storage.Check(ctx, r.Client); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.List(ctx, &corev1.PersistentVolumeList{}); err != nil {
		return ctrl.Result{}, err
	}

	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}).
		Owns(&networkingv1.Ingress{}).
		Complete(r)
}
