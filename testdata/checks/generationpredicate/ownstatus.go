package generationpredicate

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Pending counts on its own status write to start the work.
type Pending struct{ client.Client }

func (r *Pending) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "saves the status"
		Complete(r)
}

func (r *Pending) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		w.Status.Phase = "Pending"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}))
}

// Stepping counts on it to reach its next phase.
type Stepping struct{ client.Client }

func (r *Stepping) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "saves the status"
		Complete(r)
}

func (r *Stepping) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		if err := r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}); client.IgnoreAlreadyExists(err) != nil {
			return ctrl.Result{}, err
		}
		w.Status.Phase = "Pending"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: PendingRequeues asks for the next pass.
type PendingRequeues struct{ client.Client }

func (r *PendingRequeues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *PendingRequeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		w.Status.Phase = "Pending"
		return ctrl.Result{RequeueAfter: time.Second}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}))
}

// Quiet: SteppingWatches hears of what its first pass creates.
type SteppingWatches struct{ client.Client }

func (r *SteppingWatches) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&appv1.Note{}, &handler.EnqueueRequestForObject{}).
		Complete(r)
}

func (r *SteppingWatches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		if err := r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}); client.IgnoreAlreadyExists(err) != nil {
			return ctrl.Result{}, err
		}
		w.Status.Phase = "Pending"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: the later passes of Maintaining only keep up to date what the first has made.
type Maintaining struct{ client.Client }

func (r *Maintaining) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *Maintaining) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "" {
		if err := r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}); client.IgnoreAlreadyExists(err) != nil {
			return ctrl.Result{}, err
		}
		w.Status.Phase = "Pending"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, r.Patch(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}, client.Merge)
}
