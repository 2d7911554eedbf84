package droppedrequeue

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Quiet: CachedRead gives up on an error that a synced cache returns only for a missing object, whose arrival it watches.
type CachedRead struct{ client.Client }

func (r *CachedRead) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Owns(&appv1.Gadget{}).Complete(r)
}

func (r *CachedRead) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	gadget := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, gadget); err != nil {
		return ctrl.Result{}, nil
	}
	gadget.Spec.Size++
	return ctrl.Result{}, r.Update(ctx, gadget)
}

// Quiet: Invalid stops because the spec is invalid, whether or not it could say so in the status.
type Invalid struct{ client.Client }

func (r *Invalid) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Invalid) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.admit(ctx, w); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}})
}

func (r *Invalid) admit(ctx context.Context, w *appv1.Widget) error {
	if w.Spec.Image != "" {
		return nil
	}
	w.Status.Phase = "Invalid"
	if err := r.Status().Update(ctx, w); err != nil {
		return err
	}
	return errors.New("no image")
}

// Quiet: SecondTry answers a failure with another request, and returns the error of that.
type SecondTry struct{ client.Client }

func (r *SecondTry) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *SecondTry) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if err := r.Create(ctx, note); err != nil {
		if err := r.Patch(ctx, note, client.Merge); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
