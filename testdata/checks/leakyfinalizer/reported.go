// Package leakyfinalizer cleans up under a finalizer.
package leakyfinalizer

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

const finalizer = "apps.example.com/clean-up"

// OnlyLogs lets the Widget go although the clean-up failed.
type OnlyLogs struct{ client.Client }

func (r *OnlyLogs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: w.Name}}
		if err := r.Delete(ctx, settings); err != nil { // want "if this call fails the finalizer is removed all the same, so the Widget goes and the ConfigMap is left"
			ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupOnlyLogs(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&OnlyLogs{Client: mgr.GetClient()})
}

// Outside does the same with something outside the cluster.
type Outside struct {
	client.Client
	cloud Cloud
}

func (r *Outside) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		if err := r.cloud.Release(ctx, w.Name); err != nil { // want "if this call fails"
			ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupOutside(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Outside{Client: mgr.GetClient()})
}

// Cloud runs machines.
type Cloud interface {
	Release(ctx context.Context, name string) error
}

// ReleasesFirst removes the finalizer before the clean-up.
type ReleasesFirst struct{ client.Client }

func (r *ReleasesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: w.Name}}
		if err := r.Delete(ctx, settings); client.IgnoreNotFound(err) != nil { // want "the finalizer has been removed before this call"
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupReleasesFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&ReleasesFirst{Client: mgr.GetClient()})
}

// CreatesFirst adds the finalizer after the work.
type CreatesFirst struct{ client.Client }

func (r *CreatesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: w.Name}}
		if err := r.Delete(ctx, settings); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	made := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: w.Name}}
	if err := r.Create(ctx, made); client.IgnoreAlreadyExists(err) != nil { // want "the ConfigMap is created before the finalizer is saved"
		return ctrl.Result{}, err
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupCreatesFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&CreatesFirst{Client: mgr.GetClient()})
}

// SavesLast adds the finalizer only in memory before the work.
type SavesLast struct{ client.Client }

func (r *SavesLast) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: w.Name}}
		if err := r.Delete(ctx, settings); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, finalizer)
	made := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: w.Name}}
	if err := r.Create(ctx, made); client.IgnoreAlreadyExists(err) != nil { // want "the ConfigMap is created before the finalizer is saved"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupSavesLast(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&SavesLast{Client: mgr.GetClient()})
}

// Unregisters lets go before it has taken its entry out of a shared object.
type Unregisters struct{ client.Client }

func (r *Unregisters) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, unregister(ctx, r.Client, w.Name) // want "the finalizer has been removed before this call"
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupUnregisters(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Unregisters{Client: mgr.GetClient()})
}

func unregister(ctx context.Context, c client.Client, name string) error {
	registry := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: "shared", Name: "registry"}, registry); err != nil {
		return err
	}
	delete(registry.Data, name)
	return c.Update(ctx, registry)
}

// Sweeps returns the error of a helper, which has dropped that of the Delete.
type Sweeps struct{ client.Client }

func (r *Sweeps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		if err := sweep(ctx, r.Client, w); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
	} else {
		controllerutil.AddFinalizer(w, finalizer)
	}
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupSweeps(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Sweeps{Client: mgr.GetClient()})
}

func sweep(ctx context.Context, c client.Client, w *v1.Widget) error {
	if err := drop(ctx, c, w.Name); err != nil { // want "if this call fails"
		ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
	}
	return nil
}

func drop(ctx context.Context, c client.Client, name string) error {
	return c.Delete(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shared", Name: name}})
}
