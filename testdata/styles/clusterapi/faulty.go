package main

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// late takes its snapshot after the change.
type late struct{ client.Client }

func (r *late) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d.Status.ObservedGeneration = d.Generation
	helper, err := patch.NewHelper(d, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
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
	helper, err := patch.NewHelper(d, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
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
	helper, err := patch.NewHelper(d, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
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
	helper, err := patch.NewHelper(d, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, d)) }()
	controllerutil.AddFinalizer(d, "example.com/clinging") // want "stuckfinalizer:"
	return ctrl.Result{}, nil
}
