// Package droppedrequeue holds reconcilers whose wish to run again is lost, and look-alikes that do run again.
package droppedrequeue

import (
	"context"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/droppedrequeue/steps"
)

var errNoImage = errors.New("no image")

// BesideError returns a delay with errors that are certainly not nil.
type BesideError struct{ client.Client }

func (r *BesideError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Image == "" {
		// A sentinel.
		return ctrl.Result{RequeueAfter: time.Hour}, errNoImage // want "."
	}
	if w.Spec.Replicas < 0 {
		// A new error.
		return ctrl.Result{RequeueAfter: time.Hour}, fmt.Errorf("%d replicas", w.Spec.Replicas) // want "."
	}
	if err := r.Create(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		// An error that was just tested.
		return ctrl.Result{RequeueAfter: time.Minute}, err // want "."
	}
	if err := r.Update(ctx, w); err != nil {
		// A Result from a variable, with Requeue set as well.
		later := ctrl.Result{Requeue: true, RequeueAfter: time.Minute}
		return later, err // want "."
	}
	return ctrl.Result{}, nil
}

func (r *BesideError) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("besideerror").
		For(&appv1.Widget{}).
		Complete(r)
}

// BesideErrorInHelper passes on the pair from another package. The finding is there.
type BesideErrorInHelper struct{ client.Client }

func (r *BesideErrorInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret, result, err := steps.Secret(ctx, r.Client, req.NamespacedName, time.Minute)
	if err != nil {
		return result, err
	}
	w.Status.Message = string(secret.Type)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *BesideErrorInHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("besideerrorinhelper").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: ErrorMayBeNil gets its delay on success and back-off on failure.
type ErrorMayBeNil struct{ client.Client }

func (r *ErrorMayBeNil) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		w.Status.Phase = "Paused"
		return ctrl.Result{RequeueAfter: time.Hour}, r.Status().Update(ctx, w)
	}
	if err := r.Delete(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, client.IgnoreNotFound(err)
	}
	err := r.Update(ctx, w)
	return ctrl.Result{RequeueAfter: time.Minute}, err
}

func (r *ErrorMayBeNil) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("errormaybenil").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: RequeueBesideError asks for what the error brings anyway.
type RequeueBesideError struct{ client.Client }

func (r *RequeueBesideError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{Requeue: true}, err
	}
	return ctrl.Result{}, nil
}

func (r *RequeueBesideError) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("requeuebesideerror").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: DropsErrorForDelay takes its helper's pair apart.
type DropsErrorForDelay struct{ client.Client }

func (r *DropsErrorForDelay) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	result, err := r.validate(w)
	if err != nil && result.RequeueAfter > 0 {
		ctrl.LoggerFrom(ctx).Error(err, "trying again later")
		return result, nil
	}
	return result, err
}

func (r *DropsErrorForDelay) validate(w *appv1.Widget) (ctrl.Result, error) {
	if w.Spec.Image == "" {
		return ctrl.Result{RequeueAfter: time.Minute}, errNoImage
	}
	return ctrl.Result{}, nil
}

func (r *DropsErrorForDelay) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("dropserrorfordelay").
		For(&appv1.Widget{}).
		Complete(r)
}
