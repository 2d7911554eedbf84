package generationpredicate

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

const (
	finalizer = "example.com/cleanup"
	approved  = "example.com/approved"
)

// AwaitsAnnotation stops until its own object is annotated, which leaves the generation alone.
type AwaitsAnnotation struct{ client.Client }

func (r *AwaitsAnnotation) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Annotations[approved] != "true" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *AwaitsAnnotation) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("awaitsannotation").
		For(&appv1.Widget{}). // want "Widget"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// Quiet: HearsAnnotation passes annotation changes.
type HearsAnnotation struct{ client.Client }

func (r *HearsAnnotation) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, ok := w.GetAnnotations()[approved]; !ok {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *HearsAnnotation) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("hearsannotation").
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})).
		Complete(r)
}

// Quiet: PausedBySpec waits for a change of the spec, which passes.
type PausedBySpec struct{ client.Client }

func (r *PausedBySpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *PausedBySpec) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("pausedbyspec").
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

// AwaitsOwnUpdate adds its finalizer and counts on the update's event, which neither half of the Or passes.
type AwaitsOwnUpdate struct{ client.Client }

func (r *AwaitsOwnUpdate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !slices.Contains(w.Finalizers, finalizer) {
		return r.protect(ctx, w)
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *AwaitsOwnUpdate) protect(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	w.Finalizers = append(w.Finalizers, finalizer)
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: false}, nil
}

func (r *AwaitsOwnUpdate) SetupWithManager(mgr ctrl.Manager) error {
	filter := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{})
	return ctrl.NewControllerManagedBy(mgr).
		Named("awaitsownupdate").
		For(&appv1.Widget{}, builder.WithPredicates(filter)). // want "Widget"
		Complete(r)
}

// AwaitsAddFinalizer is the same with the library's helper.
type AwaitsAddFinalizer struct{ client.Client }

func (r *AwaitsAddFinalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *AwaitsAddFinalizer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("awaitsaddfinalizer").
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "Widget"
		Complete(r)
}

// Quiet: RequeuesAfterFinalizer does not count on the event.
type RequeuesAfterFinalizer struct{ client.Client }

func (r *RequeuesAfterFinalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *RequeuesAfterFinalizer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("requeuesafterfinalizer").
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

// Quiet: UnfilteredFinalizer gets the event.
type UnfilteredFinalizer struct{ client.Client }

func (r *UnfilteredFinalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *UnfilteredFinalizer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("unfilteredfinalizer").
		For(&appv1.Widget{}).
		Complete(r)
}

// Finalizing goes on after adding its finalizer, and removes it on deletion. Each of its set-up functions is a case.
type Finalizing struct{ client.Client }

func (r *Finalizing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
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
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

// SpecOnly compares the specs, so the update that sets the deletion timestamp is dropped.
func (r *Finalizing) SpecOnly(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: specDiffers})). // want "Widget"
		Complete(r)
}

// Quiet: the deletion timestamp bumps a custom resource's generation.
func (r *Finalizing) ByGeneration(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

// Quiet: the filter passes an object that is being deleted.
func (r *Finalizing) SpecOrDeletion(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			return e.ObjectNew.GetDeletionTimestamp() != nil || specDiffers(e)
		}})).
		Complete(r)
}

func specDiffers(e event.UpdateEvent) bool {
	return !equality.Semantic.DeepEqual(e.ObjectOld.(*appv1.Widget).Spec, e.ObjectNew.(*appv1.Widget).Spec)
}

// Quiet: WithoutFinalizer has nothing to do on deletion, so comparing the specs is enough.
type WithoutFinalizer struct{ client.Client }

func (r *WithoutFinalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *WithoutFinalizer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("withoutfinalizer").
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: specDiffers})).
		Complete(r)
}
