package statusloop

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func ready(status metav1.ConditionStatus) metav1.Condition {
	return metav1.Condition{Type: "Ready", Status: status, Reason: "Checked"}
}

// Flips takes its condition down and up again in each pass.
type Flips struct{ client.Client }

func (r *Flips) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Flips) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, ready(metav1.ConditionFalse))
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	meta.SetStatusCondition(&w.Status.Conditions, ready(metav1.ConditionTrue))
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "two values in turn"
}

// Resets begins with no conditions, so each gets a new transition time.
type Resets struct{ client.Client }

func (r *Resets) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Resets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Conditions = nil
	meta.SetStatusCondition(&w.Status.Conditions, ready(metav1.ConditionTrue))
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "the time"
}

func replaceCondition(s *appv1.WidgetStatus, condition metav1.Condition) {
	condition.LastTransitionTime = metav1.Now()
	for i := range s.Conditions {
		if s.Conditions[i].Type == condition.Type {
			s.Conditions[i] = condition
			return
		}
	}
	s.Conditions = append(s.Conditions, condition)
}

// Replaces overwrites its condition, and the time in it, whether or not it has changed.
type Replaces struct{ client.Client }

func (r *Replaces) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Replaces) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	replaceCondition(&w.Status, ready(metav1.ConditionTrue))
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "the time"
}

// Quiet: FlipsForNewSpec takes its condition down once for each generation.
type FlipsForNewSpec struct{ client.Client }

func (r *FlipsForNewSpec) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *FlipsForNewSpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.ObservedGeneration != w.Generation {
		meta.SetStatusCondition(&w.Status.Conditions, ready(metav1.ConditionFalse))
		if err := r.Status().Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	w.Status.ObservedGeneration = w.Generation
	meta.SetStatusCondition(&w.Status.Conditions, ready(metav1.ConditionTrue))
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func restoreTimes(conditions, old []metav1.Condition) {
	for i := range conditions {
		if was := meta.FindStatusCondition(old, conditions[i].Type); was != nil && was.Status == conditions[i].Status {
			conditions[i].LastTransitionTime = was.LastTransitionTime
		}
	}
}

// Quiet: RestoresTimes begins afresh, and then puts the old times back.
type RestoresTimes struct{ client.Client }

func (r *RestoresTimes) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *RestoresTimes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	old := w.Status.Conditions
	w.Status.Conditions = nil
	meta.SetStatusCondition(&w.Status.Conditions, ready(metav1.ConditionTrue))
	restoreTimes(w.Status.Conditions, old)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// InStep counts in one of a table of steps.
type InStep struct{ client.Client }

func (r *InStep) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *InStep) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, step := range []func(context.Context, *appv1.Widget) error{r.check, r.count} {
		if err := step(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *InStep) check(ctx context.Context, w *appv1.Widget) error {
	return r.Get(ctx, client.ObjectKeyFromObject(w), &appv1.Gadget{})
}

func (r *InStep) count(ctx context.Context, w *appv1.Widget) error {
	w.Status.Attempts++
	return r.Status().Update(ctx, w) // want "for ever"
}

// Quiet: Annotates marks the object as done.
type Annotates struct{ client.Client }

func (r *Annotates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Annotates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Annotations["example.com/done"] == "true" {
		return ctrl.Result{}, nil
	}
	w.Status.Attempts++
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataAnnotation(&w.ObjectMeta, "example.com/done", "true")
	return ctrl.Result{}, r.Update(ctx, w)
}

// Quiet: Remembers keeps in memory which generation it has seen.
type Remembers struct {
	client.Client
	seen map[string]int64
}

func (r *Remembers) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Remembers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.seen[w.Name] == w.Generation {
		return ctrl.Result{}, nil
	}
	r.seen[w.Name] = w.Generation
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: TouchesParent writes to another object of its kind.
type TouchesParent struct{ client.Client }

func (r *TouchesParent) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *TouchesParent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	parent := &appv1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, parent); err != nil {
		return ctrl.Result{}, err
	}
	parent.Status.LastSyncTime = ptr.To(metav1.Now())
	return ctrl.Result{}, r.Status().Update(ctx, parent)
}

// Plain has a kind with no status subresource, whose status Update saves.
type Plain struct{ client.Client }

func (r *Plain) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Note{}).Complete(r)
}

func (r *Plain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	note := &appv1.Note{}
	if err := r.Get(ctx, req.NamespacedName, note); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	note.Status.Phase = "Seen at " + time.Now().String()
	return ctrl.Result{}, r.Update(ctx, note) // want "the time"
}

// AfterStart waits for a signal before it reads its object.
type AfterStart struct {
	client.Client
	started chan struct{}
}

func (r *AfterStart) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *AfterStart) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	select {
	case <-r.started:
	case <-ctx.Done():
		return ctrl.Result{}, ctx.Err()
	}
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "for ever"
}
