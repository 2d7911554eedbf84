package droppedrequeue

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// DelaysEverywhere gives every error a delay, but only some of them can occur.
type DelaysEverywhere struct {
	client.Client
	live client.Reader
}

func (r *DelaysEverywhere) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		if apierrors.IsNotFound(err) {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	if err := r.Get(ctx, req.NamespacedName, &appv1.Note{}); err != nil && !apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: time.Minute}, fmt.Errorf("reading the note: %w", err)
	}
	if err := r.live.Get(ctx, req.NamespacedName, &appv1.Note{}); err != nil && !apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want "beside an error"
	}
	if err := r.Get(ctx, req.NamespacedName, &appv1.ClusterConfig{}); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want "beside an error"
	}
	if err := r.List(ctx, &appv1.NoteList{}); apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: 1}, nil
	}
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := ctrl.SetControllerReference(w, g, r.Scheme()); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	} else if err = r.Create(ctx, g); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want "beside an error"
	}
	return ctrl.Result{}, nil
}

func SetUpDelaysEverywhere(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("delayseverywhere").For(&appv1.Widget{}).
		Complete(&DelaysEverywhere{mgr.GetClient(), mgr.GetAPIReader()})
}
