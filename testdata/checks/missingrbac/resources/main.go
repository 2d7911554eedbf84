// Command resources uses resources that no marker names.
package main

import (
	"context"
	"os"

	routev1 "github.com/openshift/api/route/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/missingrbac/resources/network"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
	utilruntime.Must(routev1.Install(scheme))
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		panic(err)
	}
	if err := (&WidgetReconciler{Client: mgr.GetClient(), Clientset: kubernetes.NewForConfigOrDie(mgr.GetConfig()), Dynamic: dynamic.NewForConfigOrDie(mgr.GetConfig())}).SetupWithManager(mgr); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}

type WidgetReconciler struct {
	client.Client
	Clientset kubernetes.Interface
	Dynamic   dynamic.Interface
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=get;list;watch;update;patch
// +kubebuilder:rbac:groups="",resources=deployments,verbs=get;list;watch;create
// +kubebuilder:rbac:groups="",resources=pods,verbs=get;list;watch;create

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// No marker. Two uses are one finding.
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil { // want "(?i)secret"
		return ctrl.Result{}, err
	}
	if err := r.Delete(ctx, secret); err != nil {
		return ctrl.Result{}, err
	}

	// The marker has the wrong group.
	if err := r.Create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil { // want "(?i)deployment"
		return ctrl.Result{}, err
	}

	// A typed clientset.
	if _, err := r.Clientset.CoreV1().Nodes().List(ctx, metav1.ListOptions{}); err != nil { // want "(?i)node"
		return ctrl.Result{}, err
	}

	// The dynamic client.
	jobs := schema.GroupVersionResource{Group: "batch", Version: "v1", Resource: "cronjobs"}
	if err := r.Dynamic.Resource(jobs).Namespace(w.Namespace).Delete(ctx, w.Name, metav1.DeleteOptions{}); err != nil { // want "(?i)cronjob"
		return ctrl.Result{}, err
	}

	// A marker for pods does not cover their subresources.
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := r.SubResource("eviction").Create(ctx, pod, &policyv1.Eviction{}); err != nil { // want "eviction"
		return ctrl.Result{}, err
	}

	if err := network.Isolate(ctx, r.Client, w); err != nil {
		return ctrl.Result{}, err
	}

	// Nor does the marker for widgets cover their status.
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "status"
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	if os.Getenv("OPENSHIFT") != "" {
		// A watch needs its rule even if only some clusters get it.
		b = b.Owns(&routev1.Route{}) // want "(?i)route"
	}
	return b.Complete(r)
}
