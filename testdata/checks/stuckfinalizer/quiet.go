package stuckfinalizer

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

// DeletesFirst needs the Gadget only while the Widget lives.
type DeletesFirst struct{ client.Client }

func (r *DeletesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	other := &v1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, other); err != nil {
		return ctrl.Result{}, err
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupDeletesFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&DeletesFirst{Client: mgr.GetClient()})
}

// DoesWithout goes on if the Gadget is gone.
type DoesWithout struct{ client.Client }

func (r *DoesWithout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		other := &v1.Gadget{}
		if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, other); err != nil {
			if !apierrors.IsNotFound(err) {
				return ctrl.Result{}, err
			}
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

func SetupDoesWithout(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&DoesWithout{Client: mgr.GetClient()})
}

// FixedName reads an object that is part of the installation.
type FixedName struct{ client.Client }

func (r *FixedName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	other := &v1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "main"}, other); err != nil {
		return ctrl.Result{}, err
	}
	if !w.DeletionTimestamp.IsZero() {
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

func SetupFixedName(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&FixedName{Client: mgr.GetClient()})
}

// WaitsWatched is woken when a Pod goes.
type WaitsWatched struct{ client.Client }

func (r *WaitsWatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		var pods corev1.PodList
		if err := r.List(ctx, &pods, client.InNamespace(w.Namespace)); err != nil {
			return ctrl.Result{}, err
		}
		if len(pods.Items) > 0 {
			return ctrl.Result{}, nil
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

func SetupWaitsWatched(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Owns(&corev1.Pod{}).Complete(&WaitsWatched{Client: mgr.GetClient()})
}

// Polls asks for another pass.
type Polls struct{ client.Client }

func (r *Polls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		var pods corev1.PodList
		if err := r.List(ctx, &pods, client.InNamespace(w.Namespace)); err != nil {
			return ctrl.Result{}, err
		}
		if len(pods.Items) > 0 {
			return ctrl.Result{RequeueAfter: time.Minute}, nil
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

func SetupPolls(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Polls{Client: mgr.GetClient()})
}

// Paused leaves a paused Widget alone.
type Paused struct{ client.Client }

func (r *Paused) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		if w.Spec.Paused {
			return ctrl.Result{}, nil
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

func SetupPaused(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Paused{Client: mgr.GetClient()})
}

// MakesFirst has just created what it reads.
type MakesFirst struct{ client.Client }

func (r *MakesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	other := &v1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := r.Create(ctx, other); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, other); err != nil {
		return ctrl.Result{}, err
	}
	if !w.DeletionTimestamp.IsZero() {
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

func SetupMakesFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&MakesFirst{Client: mgr.GetClient()})
}

// Resolves needs the Gadget only until the status is filled in.
type Resolves struct{ client.Client }

func (r *Resolves) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.LastOperation == nil || w.Status.Phase == "" {
		if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, &v1.Gadget{}); err != nil {
			return ctrl.Result{}, err
		}
		w.Status.LastOperation, w.Status.Phase = &v1.Operation{}, "Resolved"
		if err := r.Status().Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	if w.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(w, finalizer)
	} else {
		controllerutil.RemoveFinalizer(w, finalizer)
	}
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupResolves(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Resolves{Client: mgr.GetClient()})
}

// Tasks runs the task for its phase.
type Tasks struct{ client.Client }

func (r *Tasks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	tasks := map[bool]func(context.Context, *v1.Widget) error{true: r.install, false: r.uninstall}
	if err := tasks[w.DeletionTimestamp.IsZero()](ctx, w); err != nil || w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func (r *Tasks) install(ctx context.Context, w *v1.Widget) error {
	return r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, &v1.Gadget{})
}

func (r *Tasks) uninstall(ctx context.Context, _ *v1.Widget) error { return ctx.Err() }

func SetupTasks(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Tasks{Client: mgr.GetClient()})
}
