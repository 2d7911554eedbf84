package leakyfinalizer

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// KeepsFailed runs a step for each finalizer, and makes a new list of those that have to stay. That list adds none.
type KeepsFailed struct{ client.Client }

func (r *KeepsFailed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil || w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var kept []string
	for i, name := range w.Finalizers {
		if name != finalizer {
			kept = append(kept, name)
			continue
		}
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: w.Name}}
		if err := r.Delete(ctx, settings); client.IgnoreNotFound(err) != nil {
			kept = append(kept, w.Finalizers[i:]...)
			break
		}
	}
	w.SetFinalizers(kept)
	return ctrl.Result{Requeue: len(kept) > 0}, r.Update(ctx, w)
}

func SetupKeepsFailed(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&KeepsFailed{Client: mgr.GetClient()})
}
