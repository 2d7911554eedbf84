package droppedrequeue

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// SwallowsCreate logs a failed write and reports success.
type SwallowsCreate struct{ client.Client }

func (r *SwallowsCreate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the Gadget")
		return ctrl.Result{}, nil // want "."
	}
	w.Status.Phase = "Deployed"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *SwallowsCreate) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("swallowscreate").
		For(&appv1.Widget{}).
		Complete(r)
}

// SwallowsList does so for a clientset's read, whose error comes wrapped from a helper.
type SwallowsList struct {
	client.Client
	Clientset kubernetes.Interface
}

func (r *SwallowsList) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	count, err := r.countPods(ctx, w.Namespace)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "counting")
		return ctrl.Result{}, nil // want "an API error in SwallowsList.countPods"
	}
	w.Status.Replicas = int32(count)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *SwallowsList) countPods(ctx context.Context, namespace string) (int, error) {
	pods, err := r.Clientset.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return 0, fmt.Errorf("listing pods: %w", err)
	}
	return len(pods.Items), nil
}

func (r *SwallowsList) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("swallowslist").
		For(&appv1.Widget{}).
		Complete(r)
}

// SwallowsInHelper has the exit in a helper, and leaves the finalizer on for ever.
type SwallowsInHelper struct{ client.Client }

func (r *SwallowsInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	return r.release(ctx, w)
}

func (r *SwallowsInHelper) release(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(w, "example.com/cleanup")
	if err := r.Update(ctx, w); err != nil {
		ctrl.LoggerFrom(ctx).Info("could not remove the finalizer, trying again")
		return ctrl.Result{Requeue: false}, nil // want "."
	}
	return ctrl.Result{}, nil
}

func (r *SwallowsInHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("swallowsinhelper").
		For(&appv1.Widget{}).
		Complete(r)
}

// ConflictOnUnwatched counts on an event from a kind that it does not watch.
type ConflictOnUnwatched struct{ client.Client }

func (r *ConflictOnUnwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	g.Spec.Size = w.Spec.Replicas
	err := r.Update(ctx, g)
	if apierrors.IsConflict(err) {
		return ctrl.Result{}, nil // want "."
	}
	return ctrl.Result{}, err
}

func (r *ConflictOnUnwatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("conflictonunwatched").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: for ConflictOnWatched, the write that won brings the next event.
type ConflictOnWatched struct{ client.Client }

func (r *ConflictOnWatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	g.Spec.Size = w.Spec.Replicas
	if err := r.Update(ctx, g); apierrors.IsConflict(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Deployed"
	err := r.Status().Update(ctx, w)
	if apierrors.IsConflict(err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func (r *ConflictOnWatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("conflictonwatched").
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}).
		Complete(r)
}

// Quiet: BestEffort logs a failed extra, and goes on with its work.
type BestEffort struct{ client.Client }

func (r *BestEffort) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "leaving a note")
	}
	w.Status.Phase = "Deployed"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *BestEffort) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("besteffort").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: LogsAndRequeues trades the error for a requeue.
type LogsAndRequeues struct{ client.Client }

func (r *LogsAndRequeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the Gadget")
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, nil
}

func (r *LogsAndRequeues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("logsandrequeues").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: Settled ends only on errors that another attempt would not mend.
type Settled struct{ client.Client }

func (r *Settled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := time.ParseDuration(w.Spec.Options["timeout"]); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "waiting for a valid spec")
		return ctrl.Result{}, nil
	}
	if w.Spec.Paused {
		err := r.Delete(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}})
		if apierrors.IsNotFound(err) {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, err
	}
	err := r.Create(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}})
	if apierrors.IsAlreadyExists(err) || apierrors.IsInvalid(err) || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func (r *Settled) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("settled").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: RequeuedByDefer turns every quiet exit into a requeue.
type RequeuedByDefer struct{ client.Client }

func (r *RequeuedByDefer) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, err error) {
	defer func() {
		if err == nil {
			result.RequeueAfter = time.Minute
		}
	}()
	if err := r.Create(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the Gadget")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func (r *RequeuedByDefer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("requeuedbydefer").
		For(&appv1.Widget{}).
		Complete(r)
}
