// Package twice has clean-ups that may run when their work is done.
package twice

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

const finalizer = "apps.example.com/clean-up"

// Deletes fails if the Update after its Delete has failed once.
type Deletes struct{ client.Client }

func (r *Deletes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
		if err := r.Delete(ctx, role); err != nil { // want "once the ClusterRole is gone, NotFound ends every reconcile"
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupDeletes(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Deletes{Client: mgr.GetClient()})
}

// Tolerates takes NotFound for success.
type Tolerates struct{ client.Client }

func (r *Tolerates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
		if err := client.IgnoreNotFound(r.Delete(ctx, role)); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupTolerates(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Tolerates{Client: mgr.GetClient()})
}

// Reads fails on the Get before its Delete.
type Reads struct{ client.Client }

func (r *Reads) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		role := &rbacv1.ClusterRole{}
		if err := r.Get(ctx, client.ObjectKey{Name: w.Name + "-reader"}, role); err != nil { // want "once the ClusterRole is gone"
			return ctrl.Result{}, err
		}
		if err := client.IgnoreNotFound(r.Delete(ctx, role)); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupReads(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Reads{Client: mgr.GetClient()})
}

// Lists deletes only what is there.
type Lists struct{ client.Client }

func (r *Lists) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		var roles rbacv1.ClusterRoleList
		if err := r.List(ctx, &roles, client.MatchingLabels{"widget": w.Name}); err != nil {
			return ctrl.Result{}, err
		}
		for i := range roles.Items {
			if err := r.Delete(ctx, &roles.Items[i]); err != nil {
				return ctrl.Result{}, err
			}
		}
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupLists(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Lists{Client: mgr.GetClient()})
}

// NeedsParent reads the Gadget that a label names.
type NeedsParent struct{ client.Client }

func (r *NeedsParent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	parent := client.ObjectKey{Namespace: w.Namespace, Name: w.Labels["gadget"]}
	if err := r.Get(ctx, parent, &v1.Gadget{}); err != nil { // want "if the Gadget is deleted first"
		return ctrl.Result{}, err
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupNeedsParent(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&NeedsParent{Client: mgr.GetClient()})
}

// Renamed adds one finalizer and removes another.
type Renamed struct{ client.Client }

func (r *Renamed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	controllerutil.AddFinalizer(w, "apps.example.com/renamed") // want "nothing removes the finalizer apps.example.com/renamed"
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupRenamed(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Renamed{Client: mgr.GetClient()})
}
