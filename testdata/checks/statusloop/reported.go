// Package statusloop holds reconcilers that their own status write wakes again, and look-alikes that come to rest.
package statusloop

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
	"example.com/fixtures/statusloop/status"
)

// Counter counts its passes.
type Counter struct{ client.Client }

func (r *Counter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "Widget"
}

func (r *Counter) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("counter").
		For(&appv1.Widget{}).
		Complete(r)
}

// Timestamp records the time of each pass, and means to come back in an hour.
type Timestamp struct{ client.Client }

func (r *Timestamp) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	now := metav1.Now()
	w.Status.LastSyncTime = &now
	if err := r.Status().Update(ctx, w); err != nil { // want "Widget"
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

func (r *Timestamp) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("timestamp").
		For(&appv1.Widget{}).
		Complete(r)
}

// TimeInMessage formats the time into a string.
type TimeInMessage struct{ client.Client }

func (r *TimeInMessage) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := w.DeepCopy()
	w.Status.Message = fmt.Sprintf("checked at %s", time.Now().Format(time.RFC3339Nano))
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.MergeFrom(base)) // want "Widget"
}

func (r *TimeInMessage) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("timeinmessage").
		For(&appv1.Widget{}).
		Complete(r)
}

// AppendsCondition makes the list longer each time.
type AppendsCondition struct{ client.Client }

func (r *AppendsCondition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Deployed", LastTransitionTime: metav1.Now()})
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "Widget"
}

func (r *AppendsCondition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("appendscondition").
		For(&appv1.Widget{}).
		Complete(r)
}

// TwoPhases writes twice a pass, the second time with the time. That is one finding.
type TwoPhases struct{ client.Client }

func (r *TwoPhases) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Syncing"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Synced"
	status.Touch(&w.Status)
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "Widget"
}

func (r *TwoPhases) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("twophases").
		For(&appv1.Widget{}).
		Complete(r)
}

// ComparesTooLate skips an unchanged status, but has changed it just before.
type ComparesTooLate struct{ client.Client }

func (r *ComparesTooLate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.Status.DeepCopy()
	w.Status.Attempts += 1
	if equality.Semantic.DeepEqual(before, &w.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "Widget"
}

func (r *ComparesTooLate) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("comparestoolate").
		For(&appv1.Widget{}).
		Complete(r)
}

// ThroughWrapper counts in a callback, and has the write in another package.
type ThroughWrapper struct{ client.Client }

func (r *ThroughWrapper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, status.Edit(ctx, r.Client, w, func(w *appv1.Widget) { w.Status.Attempts++ })
}

func (r *ThroughWrapper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("throughwrapper").
		For(&appv1.Widget{}).
		Complete(r)
}

// InDefer writes through a clientset on the way out.
type InDefer struct {
	client.Client
	Clientset versioned.Interface
}

func (r *InDefer) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		_, err = r.Clientset.AppsV1().Widgets(w.Namespace).UpdateStatus(ctx, w, metav1.UpdateOptions{}) // want "Widget"
	}()
	w.Status.Attempts++
	return ctrl.Result{}, nil
}

func (r *InDefer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("indefer").
		For(&appv1.Widget{}).
		Complete(r)
}

// WrongFilter has predicates, but they pass a status update or are on another watch.
type WrongFilter struct{ client.Client }

func (r *WrongFilter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "Widget"
}

func (r *WrongFilter) SetupWithManager(mgr ctrl.Manager) error {
	managed := predicate.NewPredicateFuncs(func(obj client.Object) bool { return obj.GetLabels()["example.com/managed"] == "true" })
	return ctrl.NewControllerManagedBy(mgr).
		Named("wrongfilter").
		For(&appv1.Widget{}, builder.WithPredicates(managed, predicate.ResourceVersionChangedPredicate{})).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

// WithoutBuilder is set up by controller.New.
type WithoutBuilder struct{ client.Client }

func (r *WithoutBuilder) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Attempts = w.Status.Attempts + 1
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "Widget"
}

func (r *WithoutBuilder) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("withoutbuilder", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{}))
}

// Alternates writes no time, but each of its two writes undoes the other.
type Alternates struct{ client.Client }

func (r *Alternates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Syncing"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Synced"
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "two values in turn"
}

func (r *Alternates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("alternates").
		For(&appv1.Widget{}).
		Complete(r)
}

// PastTheUsualExits counts once it has dealt with deletion, its finalizer and a pause.
type PastTheUsualExits struct{ client.Client }

func (r *PastTheUsualExits) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, "example.com/cleanup")
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if w.Spec.Paused || w.Annotations["example.com/skip"] == "true" {
		return ctrl.Result{}, nil
	}
	if controllerutil.AddFinalizer(w, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, w)
	}
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "for ever"
}

func (r *PastTheUsualExits) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("pasttheusualexits").
		For(&appv1.Widget{}).
		Complete(r)
}
