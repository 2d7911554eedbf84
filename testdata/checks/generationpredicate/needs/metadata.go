package needs

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Embedded leaves updates to the stock filter that it embeds.
type Embedded struct{ client.Client }

func (r *Embedded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(mine{})). // want "stays 0"
		Complete(r)
}

func (r *Embedded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

type mine struct {
	predicate.GenerationChangedPredicate
}

func (mine) Delete(event.DeleteEvent) bool { return false }

// Delegates calls the stock filter.
type Delegates struct{ client.Client }

func (r *Delegates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { return predicate.GenerationChangedPredicate{}.Update(e) }})). // want "stays 0"
		Complete(r)
}

func (r *Delegates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: InHandler compares generations in a handler, which is not looked at.
type InHandler struct{ client.Client }

func (r *InHandler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, handler.Funcs{UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q workqueue.TypedRateLimitingInterface[ctrl.Request]) {
			if e.ObjectOld.GetGeneration() == e.ObjectNew.GetGeneration() {
				return
			}
			q.Add(ctrl.Request{})
		}}).
		Complete(r)
}

func (r *InHandler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// FinalizerLater requeues on another path than the one that adds its finalizer.
type FinalizerLater struct{ client.Client }

func (r *FinalizerLater) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "its finalizer to"
		Complete(r)
}

func (r *FinalizerLater) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if controllerutil.AddFinalizer(w, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, w)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// OwnLabel counts on the event of its own label.
type OwnLabel struct{ client.Client }

func (r *OwnLabel) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "adds a label"
		Complete(r)
}

func (r *OwnLabel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Labels["id"] == "" {
		metav1.SetMetaDataLabel(&w.ObjectMeta, "id", w.Name)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// Quiet: LabelAndWork goes on after that write.
type LabelAndWork struct{ client.Client }

func (r *LabelAndWork) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *LabelAndWork) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Labels["id"] == "" {
		metav1.SetMetaDataLabel(&w.ObjectMeta, "id", w.Name)
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Paused does not hear that its pause is over.
type Paused struct{ client.Client }

func (r *Paused) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "some annotation"
		Complete(r)
}

func (r *Paused) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused || paused(w) {
		log.FromContext(ctx).Info("paused")
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func paused(o metav1.Object) bool {
	_, ok := o.GetAnnotations()["example.com/paused"]
	return ok
}

// Approval says in its status that it waits for an annotation.
type Approval struct{ client.Client }

func (r *Approval) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "annotations of"
		Complete(r)
}

func (r *Approval) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Annotations["example.com/approved"] != "true" {
		w.Status.Phase = "Waiting"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// Quiet: MarksDone stops on an annotation that it sets itself.
type MarksDone struct{ client.Client }

func (r *MarksDone) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *MarksDone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Annotations["example.com/done"] == "true" {
		return ctrl.Result{}, nil
	}
	if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataAnnotation(&w.ObjectMeta, "example.com/done", "true")
	return ctrl.Result{}, r.Update(ctx, w)
}

// Quiet: Optional only adds work for an annotation.
type Optional struct{ client.Client }

func (r *Optional) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *Optional) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Annotations["example.com/debug"] != "" {
		if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil {
			return ctrl.Result{}, err
		}
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// HandRemoved takes its finalizer off without the library's helper.
type HandRemoved struct{ client.Client }

func (r *HandRemoved) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { // want "for deletion"
			return !equality.Semantic.DeepEqual(e.ObjectOld.(*appv1.Widget).Spec, e.ObjectNew.(*appv1.Widget).Spec)
		}})).
		Complete(r)
}

func (r *HandRemoved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp != nil {
		w.Finalizers = slices.DeleteFunc(w.Finalizers, func(f string) bool {
			return f == "example.com/cleanup"
		})
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if !slices.Contains(w.Finalizers, "example.com/cleanup") {
		w.Finalizers = append(w.Finalizers, "example.com/cleanup")
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
