// Command ownbuilder fills its scheme from a builder of its own making.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(appv1.AddToScheme(scheme))
	utilruntime.Must(workloads.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type builder struct{ runtime.SchemeBuilder }

func (b *builder) Register(version schema.GroupVersion, objects ...runtime.Object) {
	b.SchemeBuilder.Register(func(scheme *runtime.Scheme) error {
		scheme.AddKnownTypes(version, objects...)
		return nil
	})
}

var workloads = &builder{}

func init() { workloads.Register(batchv1.SchemeGroupVersion, &batchv1.Job{}, &batchv1.JobList{}) }

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// Quiet: the builder has it.
	if err := r.Delete(ctx, &batchv1.Job{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Delete(ctx, &appsv1.Deployment{}) // want "Deployment is never added"
}
