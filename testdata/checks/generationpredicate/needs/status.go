// Package needs filters out changes that its reconcilers need, and has look-alikes that do without them.
package needs

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// ComparesCount waits for as many replicas as its spec asks for.
type ComparesCount struct{ client.Client }

func (r *ComparesCount) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}). // want "status of a"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

func (r *ComparesCount) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	if d.Status.ReadyReplicas < w.Spec.Replicas {
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Mirrors copies readiness into its own status.
type Mirrors struct{ client.Client }

func (r *Mirrors) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}). // want "status of a"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

func (r *Mirrors) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = d.Status.ReadyReplicas > 0
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// AfterCreateOrUpdate sees the status in the reply.
type AfterCreateOrUpdate struct{ client.Client }

func (r *AfterCreateOrUpdate) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}). // want "status of a"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

func (r *AfterCreateOrUpdate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, d, func() error {
		return ctrl.SetControllerReference(w, d, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	if d.Status.ReadyReplicas == 0 {
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Listed waits for each item of a list.
type Listed struct{ client.Client }

func (r *Listed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}). // want "status of a"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

func (r *Listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	l := &appv1.GadgetList{}
	if err := r.List(ctx, l); err != nil {
		return ctrl.Result{}, err
	}
	for _, g := range l.Items {
		if !g.Status.Ready {
			return ctrl.Result{}, nil
		}
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// OthersStatus waits for a status of its primary that another controller writes.
type OthersStatus struct{ client.Client }

func (r *OthersStatus) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "status of a"
		Complete(r)
}

func (r *OthersStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	j := &batchv1.Job{}
	if err := r.Get(ctx, req.NamespacedName, j); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if j.Status.Succeeded == 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, j)
}

// Quiet: SpecOnly reads no status.
type SpecOnly struct{ client.Client }

func (r *SpecOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *SpecOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Replicas = g.Spec.Size
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: SecondWatch hears of the status by another watch.
type SecondWatch struct{ client.Client }

func (r *SecondWatch) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&appv1.Gadget{}, &handler.EnqueueRequestForObject{}).
		Complete(r)
}

func (r *SecondWatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = g.Status.Ready
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: WatchesPods hears of what the status sums up.
type WatchesPods struct{ client.Client }

func (r *WatchesPods) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.StatefulSet{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(widgetOf)).
		Complete(r)
}

func (r *WatchesPods) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Replicas = g.Status.ReadyReplicas
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func widgetOf(_ context.Context, pod client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: pod.GetNamespace(), Name: pod.GetLabels()["widget"]}}}
}

// FirstCondition counts on the event of its first condition.
type FirstCondition struct{ client.Client }

func (r *FirstCondition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "status of a"
		Complete(r)
}

func (r *FirstCondition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if len(w.Status.Conditions) == 0 {
		meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: "Unknown"})
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// FindsCondition does so after a search for it.
type FindsCondition struct{ client.Client }

func (r *FindsCondition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "status of a"
		Complete(r)
}

func (r *FindsCondition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if meta.FindStatusCondition(w.Status.Conditions, "Ready") == nil {
		meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: "Unknown"})
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// SecondPhase requeues after its first step, and forgets to after its second.
type SecondPhase struct{ client.Client }

func (r *SecondPhase) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "status of a"
		Complete(r)
}

func (r *SecondPhase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	switch w.Status.Phase {
	case "":
		w.Status.Phase = "Pending"
		return ctrl.Result{Requeue: true}, r.Status().Update(ctx, w)
	case "Pending":
		w.Status.Phase = "Creating"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	case "Creating":
		if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil {
			return ctrl.Result{}, err
		}
		w.Status.Phase = "Ready"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

// Quiet: GoesOn goes on after its first condition.
type GoesOn struct{ client.Client }

func (r *GoesOn) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *GoesOn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if len(w.Status.Conditions) == 0 {
		meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: "Unknown"})
		if err := r.Status().Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
		if err := r.Get(ctx, req.NamespacedName, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: "True"})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
