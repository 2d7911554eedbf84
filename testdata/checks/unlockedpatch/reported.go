// Package unlockedpatch patches lists.
package unlockedpatch

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Taints adds to a list that all its Widgets share.
type Taints struct{ client.Client }

func (r *Taints) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.GadgetName}, node); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(node.DeepCopy()) // want "a merge patch replaces the Node's Spec.Taints whole"
	node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: w.Name})
	return ctrl.Result{}, r.Patch(ctx, node, patch)
}

func SetupTaints(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Taints{Client: mgr.GetClient()})
}

// Conditions sets one condition, while Health sets another.
type Conditions struct{ client.Client }

func (r *Conditions) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patch := client.MergeFrom(w.DeepCopy()) // want "Widget's Status.Conditions"
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
	return ctrl.Result{}, r.Status().Patch(ctx, w, patch)
}

func SetupConditions(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Conditions{Client: mgr.GetClient()})
}

// Health updates, and so has the lock.
type Health struct{ client.Client }

func (r *Health) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Healthy", Status: metav1.ConditionTrue})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func SetupHealth(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Health{Client: mgr.GetClient()})
}

// NoMergeKey sends a strategic patch, but taints have no key to merge by.
type NoMergeKey struct{ client.Client }

func (r *NoMergeKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.GadgetName}, node); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.StrategicMergeFrom(node.DeepCopy()) // want "Node's Spec.Taints"
	node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: w.Name})
	return ctrl.Result{}, r.Patch(ctx, node, patch)
}

func SetupNoMergeKey(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&NoMergeKey{Client: mgr.GetClient()})
}
