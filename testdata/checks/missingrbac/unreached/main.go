// Command unreached has requests that look as if they needed more than its markers grant.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	r := &Reconciler{Client: mgr.GetClient(), Clientset: kubernetes.NewForConfigOrDie(mgr.GetConfig())}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=nodes/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=services,verbs=get;create
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=create;delete

type Reconciler struct {
	client.Client
	Clientset kubernetes.Interface
}

var getters = map[string]func(context.Context, kubernetes.Interface, client.ObjectKey) (client.Object, error){
	"Service": func(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) (client.Object, error) {
		return c.CoreV1().Services(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	},
	// Quiet: nothing asks for this entry.
	"Pod": func(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) (client.Object, error) {
		return c.CoreV1().Pods(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	},
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := getters["Service"](ctx, r.Clientset, req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}
	for _, obj := range []client.Object{&corev1.Service{}, &batchv1.Job{}} {
		if err := r.replace(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}

	// Quiet: the last argument names the subresource.
	_, err := r.Clientset.CoreV1().Nodes().Patch(ctx, req.Name, types.MergePatchType, []byte("{}"), metav1.PatchOptions{}, "status")
	return ctrl.Result{}, err
}

// Quiet: only Jobs are deleted, and no DaemonSet ever comes here.
func (r *Reconciler) replace(ctx context.Context, obj client.Object) error {
	switch typed := obj.(type) {
	case *batchv1.Job:
		if err := r.Delete(ctx, obj); err != nil {
			return err
		}
	case *appsv1.DaemonSet:
		return r.Update(ctx, typed)
	}
	return r.Create(ctx, obj)
}
