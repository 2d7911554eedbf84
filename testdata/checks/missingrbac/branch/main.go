// Command branch has a helper with a branch for a kind that it is never given.
package main

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=services;secrets,verbs=create

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.ensure(ctx, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.ensure(ctx, &corev1.Service{})
}

func (r *Reconciler) ensure(ctx context.Context, object client.Object) error {
	if err := r.Create(ctx, object); err != nil {
		return client.IgnoreAlreadyExists(err)
	}
	switch created := object.DeepCopyObject().(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
			// Quiet: no caller passes one.
			err := r.Get(ctx, client.ObjectKeyFromObject(created), created)
			return len(created.Status.Conditions) > 0, err
		})
	case *corev1.Service:
		return r.Status().Update(ctx, created) // want "update on services/status"
	}
	return nil
}
