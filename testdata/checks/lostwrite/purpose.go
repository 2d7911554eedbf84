package lostwrite

import (
	"context"
	"encoding/json"
	"sync"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
)

func withPhase(phase string) func(*appv1.WidgetStatus) {
	return func(status *appv1.WidgetStatus) { status.Phase = phase }
}

func patchStatus(ctx context.Context, c client.Client, w *appv1.Widget, options ...func(*appv1.WidgetStatus)) error {
	base := w.DeepCopy()
	for _, option := range options {
		option(&w.Status)
	}
	if equality.Semantic.DeepEqual(base.Status, w.Status) {
		return nil
	}
	return c.Patch(ctx, w, client.MergeFrom(base)) // want "Status.Phase"
}

// ByOption describes its change with a functional option.
func ByOption(ctx context.Context, c client.Client, w *appv1.Widget) error {
	return patchStatus(ctx, c, w, withPhase("Ready"))
}

// Observer has a table of steps, any of which may end the run.
type Observer struct{ client.Client }

func (o *Observer) observeGeneration(w *appv1.Widget) bool {
	w.Status.ObservedGeneration = w.Generation
	return w.Spec.Paused
}

func (o *Observer) observeReplicas(w *appv1.Widget) bool {
	w.Status.Replicas = w.Spec.Replicas
	return false
}

// Observe sends a patch that can hold nothing but the status.
func (o *Observer) Observe(ctx context.Context, w *appv1.Widget) error {
	base := w.DeepCopy()
	for _, step := range []func(*appv1.Widget) bool{o.observeGeneration, o.observeReplicas} {
		if stop := step(w); stop {
			return nil
		}
	}
	return o.Patch(ctx, w, client.MergeFrom(base)) // want "ignores the status"
}

// ReleasedThenDeleted deletes an object whose finalizer the server still has.
func ReleasedThenDeleted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(w, finalizer) // want "never saved"
	return c.Delete(ctx, w)
}

// ReleasedThenRead reads over the change, and writes nothing.
func ReleasedThenRead(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(w, finalizer)
	return c.Get(ctx, key, w) // want "Finalizers"
}

// KeptOnAnotherPath hands its object on, but not where it has changed it.
func (b *Batch) KeptOnAnotherPath(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer) // want "never saved"
		return nil
	}
	b.pending = append(b.pending, w)
	return nil
}

// Adapted is given its object by AsReconciler, which saves nothing.
type Adapted struct{ client.Client }

func (r *Adapted) Reconcile(_ context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer) // want "never saved"
	}
	return ctrl.Result{}, nil
}

func (r *Adapted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

// Quiet: a second loop saves what the first has changed.
func ReleasedInTwoLoops(ctx context.Context, c client.Client) error {
	var list appv1.WidgetList
	if err := c.List(ctx, &list); err != nil {
		return err
	}
	for i := range list.Items {
		controllerutil.RemoveFinalizer(&list.Items[i], finalizer)
	}
	for _, w := range list.Items {
		if err := c.Update(ctx, &w); err != nil {
			return err
		}
	}
	return nil
}

// Quiet: a goroutine saves the change.
func ReleasedInGoroutine(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(w, finalizer)
	var group sync.WaitGroup
	group.Go(func() { err = c.Update(ctx, w) })
	group.Wait()
	return err
}

// Quiet: the finalizers are left out of a backup.
func Export(ctx context.Context, c client.Client, key client.ObjectKey, out *[]byte) (err error) {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Finalizers = nil
	*out, err = json.Marshal(w)
	return err
}

func setDefaults(w *appv1.Widget) {
	if w.Spec.Image == "" {
		w.Spec.Image = "widget:latest"
	}
	w.Spec.Replicas = max(w.Spec.Replicas, 1)
}

// Quiet: what a defaulter does to the spec is meant for memory.
func Defaulted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	setDefaults(w)
	w.Status.Ready = true
	return c.Status().Update(ctx, w)
}

// Quiet: the changed objects are collected for other code to save.
func Collected(ctx context.Context, c client.Client, keys []client.ObjectKey, save func(...client.Object)) error {
	var released []client.Object
	for _, key := range keys {
		w := &appv1.Widget{}
		if err := c.Get(ctx, key, w); err != nil {
			return err
		}
		if !w.DeletionTimestamp.IsZero() {
			w.SetFinalizers(nil)
			released = append(released, w)
		}
	}
	save(released...)
	return nil
}

// ReleasedThenUpserted has its change read over by the call that saves the status.
func ReleasedThenUpserted(ctx context.Context, c client.Client, w *appv1.Widget) error {
	controllerutil.RemoveFinalizer(w, finalizer)
	_, err := controllerutil.CreateOrPatch(ctx, c, w, func() error { // want "reads over"
		w.Status.Phase = "Released"
		return nil
	})
	return err
}
