package stuckfinalizer

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Merges only ever lengthens the list, so it has no removal that a missing Gadget could hold up.
type Merges struct{ client.Client }

func (r *Merges) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w, gadget := &v1.Widget{}, &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil || w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, gadget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	all := w.GetFinalizers()
	for _, name := range gadget.GetFinalizers() {
		all = append(all, name)
	}
	w.SetFinalizers(all)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupMerges(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&v1.Gadget{}).Complete(&Merges{Client: mgr.GetClient()})
}
