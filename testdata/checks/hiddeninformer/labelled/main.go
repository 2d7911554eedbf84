// Command labelled caches objects by a label, and gives it to those that it creates.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

const managedBy = "app.kubernetes.io/managed-by"

func commonLabels() map[string]string {
	return map[string]string{managedBy: "widget-operator"}
}

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme,
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&corev1.Secret{}:    {Label: labels.SelectorFromSet(commonLabels())},
			&corev1.ConfigMap{}: {Label: labels.SelectorFromSet(commonLabels())},
			&corev1.Service{}:   {Label: labels.SelectorFromSet(commonLabels())},
			&corev1.Pod{}:       {Label: labels.SelectorFromSet(commonLabels())},
		}},
	})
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
	// Quiet: in the literal.
	if err := r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name, Labels: commonLabels()}}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: in a wrapper.
	if err := r.createManaged(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: the labels are not known.
	if err := r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name, Labels: w.Labels}}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: this kind is cached without a selector.
	if err := r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		return ctrl.Result{}, err
	}

	// Quiet: in the mutate function.
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, svc, func() error {
		metav1.SetMetaDataLabel(&svc.ObjectMeta, managedBy, "widget-operator")
		return nil
	})
	return ctrl.Result{}, err
}

func (r *WidgetReconciler) createManaged(ctx context.Context, obj client.Object) error {
	obj.SetLabels(labels.Merge(obj.GetLabels(), commonLabels()))
	return r.Create(ctx, obj)
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}
