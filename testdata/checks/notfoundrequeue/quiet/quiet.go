// Package quiet meets NotFound on unwatched kinds, and deals with it.
package quiet

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Primary stops when its own object is gone.
type Primary struct{ client.Client }

func (r *Primary) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Primary) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Requeued requeues the exit that NotFound takes.
type Requeued struct{ client.Client }

func (r *Requeued) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Requeued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: 30 * time.Second}, nil
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// ReturnsError lets the work queue retry.
type ReturnsError struct{ client.Client }

func (r *ReturnsError) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *ReturnsError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, fmt.Errorf("reading the secret: %v", err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// DeferredRequeue requeues every exit that has no error.
type DeferredRequeue struct{ client.Client }

func (r *DeferredRequeue) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *DeferredRequeue) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, err error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if err == nil {
			result.RequeueAfter = time.Minute
		}
	}()
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Creates makes the missing object.
type Creates struct{ client.Client }

func (r *Creates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Creates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Get(ctx, req.NamespacedName, &corev1.ServiceAccount{})
	if apierrors.IsNotFound(err) {
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
		if err := r.Create(ctx, account); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

// Defaults goes on with a default.
type Defaults struct{ client.Client }

func (r *Defaults) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Defaults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	greeting := "hello"
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.ConfigMapName}, config); err == nil {
		greeting = config.Data["greeting"]
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	widget.Status.Message = greeting
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Deletion reads only once it has found a deletion timestamp.
type Deletion struct{ client.Client }

func (r *Deletion) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Deletion) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.release(ctx, widget)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Deletion) release(ctx context.Context, widget *appv1.Widget) error {
	gadget := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, gadget); err != nil {
		return client.IgnoreNotFound(err)
	}
	gadget.Spec.WidgetName = ""
	return r.Update(ctx, gadget)
}

// Removes wants the object gone, so it does not wait for it.
type Removes struct{ client.Client }

func (r *Removes) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Removes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	legacy := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Name + "-legacy"}, legacy); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, legacy))
}

// Owner stops when the owner of its object is gone, since garbage collection follows.
type Owner struct{ client.Client }

func (r *Owner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Gadget{}).Complete(r)
}

func (r *Owner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	gadget := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, gadget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	owner := metav1.GetControllerOf(gadget)
	if owner == nil {
		return ctrl.Result{}, nil
	}
	widget := &appv1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: gadget.Namespace, Name: owner.Name}, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget.Status.Ready = !widget.Spec.Paused
	return ctrl.Result{}, r.Status().Update(ctx, gadget)
}

// OwnerByLoop finds the owner among the owner references.
type OwnerByLoop struct{ client.Client }

func (r *OwnerByLoop) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Gadget{}).Complete(r)
}

func (r *OwnerByLoop) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	gadget := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, gadget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, owner := range gadget.GetOwnerReferences() {
		if owner.Kind != "Widget" {
			continue
		}
		widget := &appv1.Widget{}
		if err := r.Get(ctx, client.ObjectKey{Namespace: gadget.Namespace, Name: owner.Name}, widget); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		gadget.Status.Ready = !widget.Spec.Paused
	}
	return ctrl.Result{}, r.Status().Update(ctx, gadget)
}
