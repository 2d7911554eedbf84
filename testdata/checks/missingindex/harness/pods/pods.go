// Package pods has a reconciler and its index.
package pods

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// Quiet: the operator registers the index.
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingFields{"spec.nodeName": req.Name})
}

func AddIndex(mgr ctrl.Manager) error {
	nodeOf := func(pod client.Object) []string { return []string{pod.(*corev1.Pod).Spec.NodeName} }
	return mgr.GetFieldIndexer().IndexField(context.Background(), &corev1.Pod{}, "spec.nodeName", nodeOf)
}
