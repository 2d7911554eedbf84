package exits

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// ByEmptyObject overlooks NotFound, and stops because the object that it has only named is empty.
type ByEmptyObject struct{ client.Client }

func (r *ByEmptyObject) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Spec.GadgetName}}
	if err := r.Get(ctx, client.ObjectKeyFromObject(g), g); client.IgnoreNotFound(err) != nil { // want "a missing Gadget"
		return ctrl.Result{}, err
	}
	if g.Status.Endpoint == "" {
		return ctrl.Result{}, nil
	}
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	note.Spec.Text = g.Status.Endpoint
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, note))
}

func (r *ByEmptyObject) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}
