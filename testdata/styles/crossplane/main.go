// Command crossplane has two kinds that crossplane-runtime's managed reconciler runs, each with its own connector.
package main

import (
	"time"

	v1 "example.com/styles/crossplane/api/v1"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(corev1.AddToScheme(scheme))
	utilruntime.Must(appsv1.AddToScheme(scheme))
	utilruntime.Must(v1.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	utilruntime.Must(err)

	buckets := managed.NewReconciler(mgr, resource.ManagedKind(v1.GroupVersion.WithKind("Bucket")),
		managed.WithExternalConnector(&sound{mgr.GetClient()}), managed.WithPollInterval(5*time.Minute))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).
		WithEventFilter(resource.DesiredStateChanged()).
		For(&v1.Bucket{}).
		Complete(ratelimiter.NewReconciler("bucket", buckets, ratelimiter.NewGlobal(10))))

	queues := managed.NewReconciler(mgr, resource.ManagedKind(v1.GroupVersion.WithKind("Queue")),
		managed.WithExternalConnector(&faulty{mgr.GetClient()}))
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&v1.Queue{}).Complete(queues))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
