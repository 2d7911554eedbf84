// Package widget holds a controller that makes a default object while it is set up.
package widget

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
)

// Reconciler keeps the manager's client in a field.
type Reconciler struct{ client.Client }

func New(mgr ctrl.Manager) *Reconciler {
	return &Reconciler{Client: mgr.GetClient()}
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Quiet: reconciles run once the cache has started.
	return ctrl.Result{}, r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, &appv1.Gadget{})
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	if err := r.ensureConfig(context.TODO()); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, obj client.Object) []ctrl.Request {
			// Quiet: the map function is made during set-up, but runs later.
			w := &appv1.Widget{}
			if err := r.Get(ctx, client.ObjectKeyFromObject(obj), w); err != nil {
				return nil
			}
			return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(w)}}
		})).
		Complete(r)
}

func (r *Reconciler) ensureConfig(ctx context.Context) error {
	config := &appv1.ClusterConfig{ObjectMeta: metav1.ObjectMeta{Name: "cluster"}}
	err := r.Get(ctx, client.ObjectKeyFromObject(config), config) // want "ClusterConfig"
	if apierrors.IsNotFound(err) {
		return r.Create(ctx, config)
	}
	return err
}
