// Package indirect has its faults in helpers and shared filters.
package indirect

import (
	"context"
	"errors"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Unpacked takes both objects from one side in a helper.
type Unpacked struct{ client.Client }

func (r *Unpacked) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			a, b := both(e)
			return a.Spec.Image != b.Spec.Image
		}})).
		Complete(r)
}

func (r *Unpacked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func both(e event.UpdateEvent) (a, b *appv1.Widget) {
	return e.ObjectNew.(*appv1.Widget), e.ObjectNew.(*appv1.Widget) // want "both objects"
}

// InHelper asserts one of its helper's parameters twice.
type InHelper struct{ client.Client }

func (r *InHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { return differs(e.ObjectOld, e.ObjectNew) }})).
		Complete(r)
}

func (r *InHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func differs(before, after client.Object) bool {
	a, b := before.(*appv1.Widget), before.(*appv1.Widget) // want "both objects"
	return !reflect.DeepEqual(a.Spec, b.Spec)
}

// PlainBesideHelper gives a plain owner, and writes controller references by hand for another kind.
type PlainBesideHelper struct{ client.Client }

func (r *PlainBesideHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Service{}). // want "plain owner"
		Complete(r)
}

func (r *PlainBesideHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	note, service := &appv1.Note{}, &corev1.Service{}
	if err := service.Unmarshal([]byte(w.Spec.Options["service"])); err != nil {
		return ctrl.Result{}, err
	}
	service.Namespace = w.Namespace
	adopt(note, w)
	if err := controllerutil.SetOwnerReference(w, service, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, errors.Join(r.Create(ctx, note), r.Create(ctx, service))
}

// FilterForPrimary drops every event of the owned kind.
type FilterForPrimary struct{ client.Client }

func (r *FilterForPrimary) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}).
		WithEventFilter(predicate.NewPredicateFuncs(func(o client.Object) bool {
			w, ok := o.(*appv1.Widget) // want "this asserts"
			return ok && !w.Spec.Paused
		})).
		Complete(r)
}

func (r *FilterForPrimary) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: FilterForOwned wants no event of its primary.
type FilterForOwned struct{ client.Client }

func (r *FilterForOwned) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&batchv1.Job{}).
		WithEventFilter(predicate.NewPredicateFuncs(func(o client.Object) bool {
			job, ok := o.(*batchv1.Job)
			return ok && job.Status.Active == 0
		})).
		Complete(r)
}

func (r *FilterForOwned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: CopiesOwners takes the owners from the object that it wants.
type CopiesOwners struct{ client.Client }

func (r *CopiesOwners) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}).
		Complete(r)
}

func (r *CopiesOwners) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired, stored := &corev1.Secret{}, &corev1.Secret{}
	adopt(desired, w)
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, stored, func() error {
		stored.OwnerReferences = desired.OwnerReferences
		return nil
	})
	return ctrl.Result{}, err
}

func adopt(o metav1.Object, w *appv1.Widget) {
	owner := metav1.OwnerReference{Name: w.Name, UID: w.UID, Controller: ptr.To(true)}
	o.SetOwnerReferences(append(o.GetOwnerReferences(), owner))
}

// Quiet: OwnQueue hands creates to a queue of its own.
type OwnQueue struct {
	client.Client
	queue workqueue.TypedInterface[string]
}

func (r *OwnQueue) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
			r.queue.Add(e.Object.GetName())
			return false
		}})).
		Complete(r)
}

func (r *OwnQueue) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: OwnPatch sends another body than its object.
type OwnPatch struct{ client.Client }

func (r *OwnPatch) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}).
		Complete(r)
}

func (r *OwnPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	body := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{OwnerReferences: []metav1.OwnerReference{{Name: w.Name, UID: w.UID, Controller: ptr.To(true)}}}}
	return ctrl.Result{}, r.Patch(ctx, &corev1.Secret{}, applyPatch{body})
}

type applyPatch struct{ body *corev1.Secret }

func (applyPatch) Type() types.PatchType { return types.ApplyPatchType }

func (p applyPatch) Data(client.Object) ([]byte, error) { return p.body.Marshal() }
