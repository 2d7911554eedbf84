// Package beside makes owned objects by apply, and beside others of unknown kinds.
package beside

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// Rendering gives its Note a plain owner. That it also creates objects of unknown kinds changes nothing.
type Rendering struct{ client.Client }

func (r *Rendering) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Note{}). // want "plain owner"
		Complete(r)
}

func (r *Rendering) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	extra := &unstructured.Unstructured{}
	if err := extra.UnmarshalJSON([]byte(w.Spec.Options["manifest"])); err != nil {
		return ctrl.Result{}, err
	}
	if err := controllerutil.SetControllerReference(w, extra, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, extra); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if err := controllerutil.SetOwnerReference(w, note, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, note))
}

// Applying applies a Service with no owner.
type Applying struct{ client.Client }

func (r *Applying) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Service{}). // want "no owner"
		Complete(r)
}

func (r *Applying) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := corev1ac.Service(w.Name, w.Namespace)
	return ctrl.Result{}, r.Apply(ctx, service, client.FieldOwner("widgets"))
}

// Quiet: ApplyingOwned names its controller.
type ApplyingOwned struct{ client.Client }

func (r *ApplyingOwned) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Service{}).
		Complete(r)
}

func (r *ApplyingOwned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := corev1ac.Service(w.Name, w.Namespace).
		WithOwnerReferences(metav1ac.OwnerReference().WithName(w.Name).WithUID(w.UID).WithController(true))
	return ctrl.Result{}, r.Apply(ctx, service, client.FieldOwner("widgets"))
}
