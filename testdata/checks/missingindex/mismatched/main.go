// Command mismatched registers indexes, but not the ones that it lists by.
package main

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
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

const ownerKey = ".metadata.controller"

type WidgetReconciler struct{ client.Client }

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Quiet: this kind and key are indexed.
	if err := r.List(ctx, &batchv1.JobList{}, client.MatchingFields{ownerKey: w.Name}); err != nil {
		return ctrl.Result{}, err
	}

	// The key is indexed for another kind.
	if err := r.List(ctx, &corev1.PodList{}, client.MatchingFields{ownerKey: w.Name}); err != nil { // want "Pod"
		return ctrl.Result{}, err
	}

	// The key is spelt differently.
	if err := r.List(ctx, &batchv1.JobList{}, client.MatchingFields{"metadata.controller": w.Name}); err != nil { // want "Job"
		return ctrl.Result{}, err
	}

	// One of two keys is indexed.
	if err := r.List(ctx, &batchv1.JobList{}, client.MatchingFields{ownerKey: w.Name, "status.successful": "1"}); err != nil { // want "Job"
		return ctrl.Result{}, err
	}

	// A typed index does not serve a metadata list.
	jobs := &metav1.PartialObjectMetadataList{}
	jobs.SetGroupVersionKind(batchv1.SchemeGroupVersion.WithKind("JobList"))
	return ctrl.Result{}, r.List(ctx, jobs, client.MatchingFields{ownerKey: w.Name}) // want "Job"
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	if err := mgr.GetFieldIndexer().IndexField(context.Background(), &batchv1.Job{}, ownerKey, controllerName); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func controllerName(obj client.Object) []string {
	if owner := metav1.GetControllerOf(obj); owner != nil {
		return []string{owner.Name}
	}
	return nil
}
