package reported

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

var zones sync.Map

// Zones keeps an entry for each Node, on which another controller relies.
type Zones struct{ client.Client }

func (r *Zones) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(r)
}

func (r *Zones) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := &corev1.Node{}
	if err := r.Get(ctx, req.NamespacedName, node); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	zones.Store(node.Name, node.Labels[corev1.LabelTopologyZone]) // want "Node"
	return ctrl.Result{}, nil
}

// Placer reads the entries.
type Placer struct{ client.Client }

func (r *Placer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Placer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, w.Status.Ready = zones.Load(w.Spec.GadgetName)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
