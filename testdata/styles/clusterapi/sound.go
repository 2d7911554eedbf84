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

// sound leaves every write of its object to the deferred Patch.
type sound struct{ client.Client }

func (r *sound) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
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
