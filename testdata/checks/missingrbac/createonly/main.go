// Command createonly uses CreateOrUpdate with nothing to change, and so needs no update.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		panic(err)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&reconciler{mgr.GetClient()}); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}

type reconciler struct{ client.Client }

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=serviceaccounts;secrets,verbs=get;list;watch;create

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	name := metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, &corev1.ServiceAccount{ObjectMeta: name}, func() error { return nil }); err != nil {
		return ctrl.Result{}, err
	}
	secret := &corev1.Secret{ObjectMeta: name}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, secret, func() error { // want "update on secrets"
		secret.StringData = map[string]string{"user": req.Name}
		return nil
	})
	return ctrl.Result{}, err
}
