package droppedrequeue

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/droppedrequeue/steps"
)

// Discards keeps a step's error and not its delay.
type Discards struct{ client.Client }

func (r *Discards) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := steps.AwaitGadget(ctx, r.Client, req.NamespacedName); err != nil { // want "."
		return ctrl.Result{}, err
	}
	return steps.Announce(ctx, r.Client, w)
}

func (r *Discards) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("discards").
		For(&appv1.Widget{}).
		Complete(r)
}

// ReturnsOnlyOnError returns the Result just when it is ignored.
type ReturnsOnlyOnError struct{ client.Client }

func (r *ReturnsOnlyOnError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if result, err := steps.AwaitGadget(ctx, r.Client, req.NamespacedName); err != nil { // want "."
		return result, err
	}
	return steps.Announce(ctx, r.Client, w)
}

func (r *ReturnsOnlyOnError) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("returnsonlyonerror").
		For(&appv1.Widget{}).
		Complete(r)
}

// TestsRequeueOnly looks at the field that the step does not set.
type TestsRequeueOnly struct{ client.Client }

func (r *TestsRequeueOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	result, err := steps.AwaitGadget(ctx, r.Client, req.NamespacedName) // want "."
	if err != nil || result.Requeue {
		return result, err
	}
	return steps.Announce(ctx, r.Client, w)
}

func (r *TestsRequeueOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("testsrequeueonly").
		For(&appv1.Widget{}).
		Complete(r)
}

// TestsRequeueInLoop does so for steps behind an interface.
type TestsRequeueInLoop struct{ client.Client }

func (r *TestsRequeueInLoop) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, step := range []steps.Step{steps.Gadget{Client: r.Client}} {
		result, err := step.Run(ctx, w) // want "."
		if err != nil {
			return ctrl.Result{}, err
		}
		if result.Requeue {
			return result, nil
		}
	}
	return ctrl.Result{}, nil
}

func (r *TestsRequeueInLoop) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("testsrequeueinloop").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: TestsBoth looks at both fields.
type TestsBoth struct{ client.Client }

func (r *TestsBoth) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	result, err := steps.AwaitGadget(ctx, r.Client, req.NamespacedName)
	if err != nil || result.Requeue || result.RequeueAfter > 0 {
		return result, err
	}
	return steps.Announce(ctx, r.Client, w)
}

func (r *TestsBoth) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("testsboth").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: TestsWhole tests the Result as a whole, in both spellings.
type TestsWhole struct{ client.Client }

func (r *TestsWhole) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if result, err := steps.AwaitGadget(ctx, r.Client, req.NamespacedName); err != nil || !result.IsZero() {
		return result, err
	}
	if result, err := (steps.Gadget{Client: r.Client}).Run(ctx, w); err != nil || result != (ctrl.Result{}) {
		return result, err
	}
	return ctrl.Result{}, nil
}

func (r *TestsWhole) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("testswhole").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: TestsWhatIsSet looks at Requeue alone, and its step sets nothing else.
type TestsWhatIsSet struct{ client.Client }

func (r *TestsWhatIsSet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	result, err := r.initialise(ctx, w)
	if err != nil || result.Requeue {
		return result, err
	}
	return steps.Announce(ctx, r.Client, w)
}

func (r *TestsWhatIsSet) initialise(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if w.Status.Phase != "" {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Pending"
	return ctrl.Result{Requeue: true}, r.Status().Update(ctx, w)
}

func (r *TestsWhatIsSet) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("testswhatisset").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: DiscardsNothing discards a Result that is always zero.
type DiscardsNothing struct{ client.Client }

func (r *DiscardsNothing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := steps.Announce(ctx, r.Client, w)
	return ctrl.Result{}, err
}

func (r *DiscardsNothing) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("discardsnothing").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: AlwaysRequeues comes back soon whatever the step asked for.
type AlwaysRequeues struct{ client.Client }

func (r *AlwaysRequeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := steps.AwaitGadget(ctx, r.Client, req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
}

func (r *AlwaysRequeues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("alwaysrequeues").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: Merges goes on, and returns the soonest of its steps' Results.
type Merges struct{ client.Client }

func (r *Merges) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	first, err := steps.AwaitGadget(ctx, r.Client, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	second, err := steps.Announce(ctx, r.Client, w)
	if err != nil {
		return ctrl.Result{}, err
	}
	return soonest(first, second), nil
}

func (r *Merges) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("merges").
		For(&appv1.Widget{}).
		Complete(r)
}

func soonest(a, b ctrl.Result) ctrl.Result {
	if a.IsZero() || (b.RequeueAfter > 0 && b.RequeueAfter < a.RequeueAfter) {
		return b
	}
	return a
}
