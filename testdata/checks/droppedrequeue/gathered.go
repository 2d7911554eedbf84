package droppedrequeue

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/go-multierror"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Quiet: GathersErrors trades its step's error for a delay, by way of a list of errors.
type GathersErrors struct{ client.Client }

func (r *GathersErrors) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	result, err := r.step(req)
	if err != nil {
		if all := multierror.Append(nil, err).ErrorOrNil(); all != nil {
			ctrl.LoggerFrom(ctx).Error(all, "trying again later")
			return ctrl.Result{RequeueAfter: time.Minute}, nil
		}
	}
	return result, err
}

func (r *GathersErrors) step(req ctrl.Request) (ctrl.Result, error) {
	if req.Namespace == "" {
		return ctrl.Result{RequeueAfter: time.Second}, errors.New("no namespace")
	}
	return ctrl.Result{}, nil
}

func (r *GathersErrors) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("gatherserrors").For(&appv1.Widget{}).Complete(r)
}

// Quiet: after Expires has deleted its object, a retry would find nothing to do.
type Expires struct{ client.Client }

func (r *Expires) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	name := metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}
	if err := r.Delete(ctx, &appv1.Widget{ObjectMeta: name}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &appv1.Note{ObjectMeta: name}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "leaving a note")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Expires) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("expires").For(&appv1.Widget{}).Complete(r)
}
