// Package outside cleans up outside its namespace.
package outside

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

const finalizer = "apps.example.com/clean-up"

// Cloud has buckets.
type Cloud interface {
	Make(ctx context.Context, name string) error
	Drop(ctx context.Context, name string) (*Receipt, error)
}

// Receipt is the cloud's reply.
type Receipt struct{ ID string }

// IgnoresFailure goes on if the bucket stays.
type IgnoresFailure struct {
	client.Client
	cloud Cloud
}

func (r *IgnoresFailure) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		if _, err := r.cloud.Drop(ctx, w.Name); err != nil { // want "if this call fails the finalizer is removed all the same"
			ctrl.LoggerFrom(ctx).Error(err, "dropping the bucket")
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupIgnoresFailure(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&IgnoresFailure{Client: mgr.GetClient()})
}

// MakesFirst has a bucket before it has a finalizer.
type MakesFirst struct {
	client.Client
	cloud Cloud
}

func (r *MakesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		if _, err := r.cloud.Drop(ctx, w.Name); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if err := r.cloud.Make(ctx, w.Name); err != nil { // want "this call is made before the finalizer is saved"
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupMakesFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&MakesFirst{Client: mgr.GetClient()})
}

// SavesFirst has it the other way round.
type SavesFirst struct {
	client.Client
	cloud Cloud
}

func (r *SavesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		if _, err := r.cloud.Drop(ctx, w.Name); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.cloud.Make(ctx, w.Name)
}

func SetupSavesFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&SavesFirst{Client: mgr.GetClient()})
}

// ReleasesPeerLast lets go of its own object first.
type ReleasesPeerLast struct{ client.Client }

func (r *ReleasesPeerLast) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	peer := &v1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "peer"}, peer); err != nil {
		return ctrl.Result{}, err
	}
	if controllerutil.RemoveFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(peer, finalizer)
	return ctrl.Result{}, r.Update(ctx, peer) // want "the finalizer has been removed before this call"
}

func SetupReleasesPeerLast(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&ReleasesPeerLast{Client: mgr.GetClient()})
}
