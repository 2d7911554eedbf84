package quiet

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Bookkeeping keeps an entry for each object, a message, and a value for its own predicate.
type Bookkeeping struct {
	client.Client
	images         map[string]string
	message, image string
}

func (r *Bookkeeping) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		WithEventFilter(predicate.NewPredicateFuncs(func(obj client.Object) bool { return obj.GetLabels()["image"] != r.image })).
		Complete(r)
}

func (r *Bookkeeping) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.images[req.Name] = widget.Spec.Image
	r.message = fmt.Sprintf("last saw %s", widget.Spec.Image)
	r.image = widget.Spec.Image
	return ctrl.Result{}, nil
}

// Describe reads the entries and the message.
func (r *Bookkeeping) Describe(name string) string { return r.images[name] + r.message }
