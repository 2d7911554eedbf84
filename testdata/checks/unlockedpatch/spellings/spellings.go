// Package spellings makes the patch away from the edit, or edits one element.
package spellings

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

func save(ctx context.Context, c client.Client, old, obj client.Object) error {
	return c.Patch(ctx, obj, client.MergeFrom(old)) // want "Node's Spec.Taints"
}

// InHelper has a helper make the patch.
type InHelper struct{ client.Client }

func (r *InHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.GadgetName}, node); err != nil {
		return ctrl.Result{}, err
	}
	old := node.DeepCopy()
	node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: w.Name})
	return ctrl.Result{}, save(ctx, r.Client, old, node)
}

func SetupInHelper(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&InHelper{Client: mgr.GetClient()})
}

// Element changes one of the conditions that the kubelet writes too.
type Element struct{ client.Client }

func (r *Element) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(pod.DeepCopy()) // want "Pod's Status.Conditions"
	for i := range pod.Status.Conditions {
		if pod.Status.Conditions[i].Type == "example.com/warm" {
			pod.Status.Conditions[i].Status = corev1.ConditionTrue
		}
	}
	return ctrl.Result{}, r.Status().Patch(ctx, pod, patch)
}

func SetupElement(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Element{Client: mgr.GetClient()})
}

// Afresh fills a list that it has just made.
type Afresh struct{ client.Client }

func (r *Afresh) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.GadgetName}, node); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(node.DeepCopy())
	node.Spec.PodCIDRs = make([]string, 1)
	node.Spec.PodCIDRs[0] = w.Spec.Image
	return ctrl.Result{}, r.Patch(ctx, node, patch)
}

func SetupAfresh(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Afresh{Client: mgr.GetClient()})
}
