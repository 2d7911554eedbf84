package generationpredicate

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generationpredicate/watch"
)

func deploy(ctx context.Context, c client.Client, w *appv1.Widget) error {
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Spec: appv1.NoteSpec{Text: w.Spec.Image}}
	return client.IgnoreAlreadyExists(c.Create(ctx, note))
}

// AwaitsGadget stops until a Gadget is ready, and filters out the update that says so.
type AwaitsGadget struct{ client.Client }

func (r *AwaitsGadget) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	if !meta.IsStatusConditionTrue(g.Status.Conditions, "Available") {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *AwaitsGadget) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("awaitsgadget").
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, watch.SameName(), builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "Gadget"
		Complete(r)
}

// AwaitsRollout tests the status in a helper, and has the filter on every watch.
type AwaitsRollout struct{ client.Client }

func (r *AwaitsRollout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	done, err := r.rolledOut(ctx, req.NamespacedName)
	if err != nil || !done {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *AwaitsRollout) rolledOut(ctx context.Context, key client.ObjectKey) (bool, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, key, &deployment); err != nil {
		return false, err
	}
	return deployment.Status.ReadyReplicas > 0, nil
}

func (r *AwaitsRollout) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("awaitsrollout").
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}). // want "Deployment"
		WithEventFilter(watch.SpecChanged()).
		Complete(r)
}

// Quiet: PollsGadget requeues at that exit.
type PollsGadget struct{ client.Client }

func (r *PollsGadget) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	if !g.Status.Ready {
		return ctrl.Result{RequeueAfter: 10 * time.Second}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *PollsGadget) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("pollsgadget").
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, watch.SameName()).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// Quiet: FailsOnGadget returns an error at that exit, which is retried.
type FailsOnGadget struct{ client.Client }

func (r *FailsOnGadget) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	if !g.Status.Ready {
		return ctrl.Result{}, fmt.Errorf("gadget %s is not ready", g.Name)
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *FailsOnGadget) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("failsongadget").
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, watch.SameName()).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// Quiet: HearsGadget lets the change of readiness through.
type HearsGadget struct{ client.Client }

func (r *HearsGadget) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	if !g.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, deploy(ctx, r.Client, w)
}

func (r *HearsGadget) SetupWithManager(mgr ctrl.Manager) error {
	readiness := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectOld.(*appv1.Gadget).Status.Ready != e.ObjectNew.(*appv1.Gadget).Status.Ready
	}}
	return ctrl.NewControllerManagedBy(mgr).
		Named("hearsgadget").
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, watch.SameName(), builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, readiness))).
		Complete(r)
}

// Quiet: RunsOnce stops on its own status, which marks finished work and is nothing to wait for.
type RunsOnce struct{ client.Client }

func (r *RunsOnce) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.ObservedGeneration == w.Generation || w.Status.Phase == "Finished" {
		return ctrl.Result{}, nil
	}
	if err := deploy(ctx, r.Client, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.ObservedGeneration = w.Generation
	w.Status.Phase = "Finished"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *RunsOnce) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("runsonce").
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}
