package main

import (
	"context"
	"errors"

	"github.com/fluxcd/pkg/runtime/patch"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// patching leaves every write of its object to the deferred Patch.
type patching struct{ client.Client }

func (r *patching) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper := patch.NewSerialPatcher(d, r.Client)
	defer func() { err = errors.Join(err, helper.Patch(ctx, d)) }()
	if !d.DeletionTimestamp.IsZero() {
		volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: d.Name}}
		if err := r.Delete(ctx, volume); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(d, "example.com/volume")
		return ctrl.Result{}, nil
	}
	controllerutil.AddFinalizer(d, "example.com/volume")
	d.Status.ObservedGeneration = d.Generation
	return ctrl.Result{}, nil
}

// late takes its snapshot after the change.
type late struct{ client.Client }

func (r *late) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d.Status.ObservedGeneration = d.Generation
	helper := patch.NewSerialPatcher(d, r.Client)
	defer func() { err = errors.Join(err, helper.Patch(ctx, d)) }() // want "emptypatch:"
	return ctrl.Result{}, nil
}

// heedless only logs the Patch's error, and counts its own runs.
type heedless struct{ client.Client }

func (r *heedless) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper := patch.NewSerialPatcher(d, r.Client)
	defer func() {
		if err := helper.Patch(ctx, d); err != nil { // want "droppedrequeue:" "statusloop:"
			ctrl.LoggerFrom(ctx).Error(err, "saving")
		}
	}()
	d.Status.ObservedGeneration++
	return ctrl.Result{}, nil
}

// hasty removes its finalizer before the clean-up, and the deferred Patch saves that whatever follows.
type hasty struct{ client.Client }

func (r *hasty) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper := patch.NewSerialPatcher(d, r.Client)
	defer func() { err = errors.Join(err, helper.Patch(ctx, d)) }()
	if !d.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(d, "example.com/hasty")
		volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: d.Name}}
		return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, volume)) // want "leakyfinalizer:"
	}
	controllerutil.AddFinalizer(d, "example.com/hasty")
	return ctrl.Result{}, nil
}

// clinging adds a finalizer to any object, and never removes it.
type clinging struct{ client.Client }

func (r *clinging) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper := patch.NewSerialPatcher(d, r.Client)
	defer func() { err = errors.Join(err, helper.Patch(ctx, d)) }()
	controllerutil.AddFinalizer(d, "example.com/clinging") // want "stuckfinalizer:"
	return ctrl.Result{}, nil
}
