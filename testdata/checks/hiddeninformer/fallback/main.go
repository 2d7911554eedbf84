// Command fallback asks the server for what its cache leaves out, and sets its options through a pointer.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	options := ctrl.Options{Scheme: kinds.Scheme}
	limit(&options)
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	utilruntime.Must(err)
	r := &Reconciler{Client: mgr.GetClient(), Live: mgr.GetAPIReader()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

func limit(options *ctrl.Options) {
	options.Client.Cache = &client.CacheOptions{DisableFor: []client.Object{&corev1.ConfigMap{}}}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: labels.SelectorFromSet(labels.Set{"app": "widget"})},
	}
}

type Reconciler struct {
	client.Client
	Live client.Reader
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// Quiet: the kind is in DisableFor.
	if err := r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}
	err := r.Get(ctx, req.NamespacedName, &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		err = r.Live.Get(ctx, req.NamespacedName, &corev1.Secret{})
	}
	if apierrors.IsNotFound(err) {
		// Quiet: the live read finds it without the label.
		err = r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}})
	}
	return ctrl.Result{}, err
}
