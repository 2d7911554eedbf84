// Command wrapper makes its requests through a client of its own, which it chooses at run time.
package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=list;watch;update
// +kubebuilder:rbac:groups="",resources=namespaces;pods;serviceaccounts;services,verbs=list;watch;create

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	c := chooseClient(mgr)
	utilruntime.Must(c.Get(context.Background(), client.ObjectKey{Name: "example"}, &corev1.Namespace{})) // want "earlyread:"
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).
		For(&appsv1.Deployment{}).
		Owns(&corev1.Service{}). // want "deadwatch:"
		Complete(&faulty{c}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type faulty struct{ client.Client }

func (r *faulty) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.ServiceAccount{}); err != nil { // want "notfoundrequeue:"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.List(ctx, &corev1.ServiceList{}, client.MatchingFields{"spec.type": "NodePort"}); err != nil { // want "missingindex:"
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Name: "control-plane"}, &corev1.Node{}); err != nil { // want "missingrbac:"
		return ctrl.Result{}, err
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name}}
	if err := ensure(ctx, r.Client, service); err != nil {
		return ctrl.Result{}, err
	}
	d.Status.Replicas = 1
	return ctrl.Result{}, r.Update(ctx, d) // want "lostwrite:"
}
