package statusloop

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statusloop/status"
)

// Quiet: SameValues writes each time, but the server makes no event for a write that changes nothing.
type SameValues struct{ client.Client }

func (r *SameValues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	w.Status.Replicas = w.Spec.Replicas
	w.Status.ObservedGeneration = w.Generation
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *SameValues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("samevalues").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: Recounts starts its count from zero.
type Recounts struct{ client.Client }

func (r *Recounts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Replicas = 0
	for _, pod := range pods.Items {
		if pod.Status.Phase == corev1.PodRunning {
			w.Status.Replicas++
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Recounts) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("recounts").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: OnTransition takes the time only when the phase changes.
type OnTransition struct{ client.Client }

func (r *OnTransition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase != "Ready" {
		w.Status.Phase = "Ready"
		status.Touch(&w.Status)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *OnTransition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("ontransition").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: OncePerGeneration leaves early when it has seen this generation.
type OncePerGeneration struct{ client.Client }

func (r *OncePerGeneration) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.ObservedGeneration == w.Generation {
		return ctrl.Result{}, nil
	}
	w.Status.ObservedGeneration = w.Generation
	w.Status.Attempts++
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *OncePerGeneration) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("oncepergeneration").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: FirstTimeOnly sets the time while there is none.
type FirstTimeOnly struct{ client.Client }

func (r *FirstTimeOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.LastSyncTime == nil {
		status.Touch(&w.Status)
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *FirstTimeOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("firsttimeonly").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: Throttled writes only once the recorded time is old.
type Throttled struct{ client.Client }

func (r *Throttled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if last := w.Status.LastSyncTime; last != nil && time.Since(last.Time) < time.Hour {
		return ctrl.Result{RequeueAfter: time.Hour}, nil
	}
	status.Touch(&w.Status)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Throttled) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("throttled").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: StockCondition's time is kept by SetStatusCondition only on a transition.
type StockCondition struct{ client.Client }

func (r *StockCondition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Deployed", LastTransitionTime: metav1.Now()})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *StockCondition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("stockcondition").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: OwnCondition does the same by hand.
type OwnCondition struct{ client.Client }

func (r *OwnCondition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	setCondition(&w.Status, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Deployed", LastTransitionTime: metav1.Now()})
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *OwnCondition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("owncondition").
		For(&appv1.Widget{}).
		Complete(r)
}

func setCondition(s *appv1.WidgetStatus, condition metav1.Condition) {
	for i, existing := range s.Conditions {
		if existing.Type != condition.Type {
			continue
		}
		if existing.Status == condition.Status {
			condition.LastTransitionTime = existing.LastTransitionTime
		}
		s.Conditions[i] = condition
		return
	}
	s.Conditions = append(s.Conditions, condition)
}

// Quiet: ComparesFirst takes the time once it knows that something else changed.
type ComparesFirst struct{ client.Client }

func (r *ComparesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.Status.DeepCopy()
	w.Status.Replicas = w.Spec.Replicas
	if equality.Semantic.DeepEqual(before, &w.Status) {
		return ctrl.Result{}, nil
	}
	status.Touch(&w.Status)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *ComparesFirst) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("comparesfirst").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: OtherKind writes the status of a kind that it does not watch.
type OtherKind struct{ client.Client }

func (r *OtherKind) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, g); err != nil {
		return ctrl.Result{}, err
	}
	g.Status.Phase = "Used at " + time.Now().String()
	return ctrl.Result{}, r.Status().Update(ctx, g)
}

func (r *OtherKind) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("otherkind").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: FoundFlag adds its condition only if the search has not found it.
type FoundFlag struct{ client.Client }

func (r *FoundFlag) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	found := false
	for i, condition := range w.Status.Conditions {
		if condition.Type == "Ready" {
			found = true
			if condition.Status == metav1.ConditionTrue {
				continue
			}
			w.Status.Conditions[i].Status = metav1.ConditionTrue
		}
	}
	if !found {
		w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{Type: "Ready", LastTransitionTime: metav1.Now()})
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *FoundFlag) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("foundflag").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: OnRequest counts a request in the spec, and then clears it.
type OnRequest struct{ client.Client }

func (r *OnRequest) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	w.Status.Attempts++
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Spec.Paused = false
	return ctrl.Result{}, r.Update(ctx, w)
}

func (r *OnRequest) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("onrequest").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: RoundedTime writes a time that stays the same for a day.
type RoundedTime struct{ client.Client }

func (r *RoundedTime) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = time.Now().Truncate(24 * time.Hour).String()
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *RoundedTime) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("roundedtime").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: DateOnly formats the time without its seconds.
type DateOnly struct{ client.Client }

func (r *DateOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = time.Now().Format(time.DateOnly)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *DateOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("dateonly").
		For(&appv1.Widget{}).
		Complete(r)
}
