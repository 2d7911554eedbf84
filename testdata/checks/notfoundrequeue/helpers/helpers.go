// Package helpers reads through shared helpers, whose call sites are judged one by one.
package helpers

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
)

func fetch(ctx context.Context, c client.Reader, key client.ObjectKey, obj client.Object) (bool, error) {
	err := c.Get(ctx, key, obj)
	return err == nil, client.IgnoreNotFound(err)
}

// ObjectPassedIn reads four kinds through one helper, and watches two of them.
type ObjectPassedIn struct{ client.Client }

func (r *ObjectPassedIn) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, &handler.EnqueueRequestForObject{}).
		Complete(r)
}

func (r *ObjectPassedIn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if found, err := fetch(ctx, r.Client, req.NamespacedName, widget); !found {
		return ctrl.Result{}, err
	}
	if found, err := fetch(ctx, r.Client, req.NamespacedName, &appv1.Gadget{}); !found {
		return ctrl.Result{}, err
	}
	if found, err := fetch(ctx, r.Client, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}); !found { // want "Secret"
		return ctrl.Result{}, err
	}
	if found, err := fetch(ctx, r.Client, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.ConfigMapName}, &corev1.ConfigMap{}); !found { // want "ConfigMap"
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type pointer[T any] interface {
	*T
	client.Object
}

func find[T any, P pointer[T]](ctx context.Context, c client.Reader, key client.ObjectKey) (P, error) {
	obj := P(new(T))
	if err := c.Get(ctx, key, obj); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return obj, nil
}

// KindPassedIn gives the kind as a type argument.
type KindPassedIn struct{ client.Client }

func (r *KindPassedIn) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *KindPassedIn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := find[appv1.Widget](ctx, r.Client, req.NamespacedName)
	if widget == nil {
		return ctrl.Result{}, err
	}
	gadget, err := find[appv1.Gadget](ctx, r.Client, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}) // want "Gadget"
	if gadget == nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = gadget.Status.Ready
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// SeveralSites calls a helper for one kind three times, and requeues after one of the calls.
type SeveralSites struct{ client.Client }

func (r *SeveralSites) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *SeveralSites) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ca, err := r.secret(ctx, widget.Namespace, "ca")
	if ca == nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	certificate, err := r.secret(ctx, widget.Namespace, "tls") // want "Secret"
	if certificate == nil {
		return ctrl.Result{}, err
	}
	password, err := r.secret(ctx, widget.Namespace, widget.Spec.SecretName) // want "Secret"
	if password == nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *SeveralSites) secret(ctx context.Context, namespace, name string) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, secret); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return secret, nil
}

// Steps runs method values in turn.
type Steps struct{ client.Client }

func (r *Steps) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Steps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, step := range []func(context.Context, *appv1.Widget) (bool, error){r.awaitGadget, r.publish} {
		if next, err := step(ctx, widget); !next {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Steps) awaitGadget(ctx context.Context, widget *appv1.Widget) (bool, error) {
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, &appv1.Gadget{}) // want "Gadget"
	return err == nil, client.IgnoreNotFound(err)
}

func (r *Steps) publish(ctx context.Context, widget *appv1.Widget) (bool, error) {
	widget.Status.Ready = true
	err := r.Status().Update(ctx, widget)
	return err == nil, err
}

type gate interface {
	open(ctx context.Context, widget *appv1.Widget) (bool, error)
}

type secretGate struct{ reader client.Reader }

func (g secretGate) open(ctx context.Context, widget *appv1.Widget) (bool, error) {
	err := g.reader.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}) // want "Secret"
	return err == nil, client.IgnoreNotFound(err)
}

// Interface reads through an interface of the project.
type Interface struct {
	client.Client
	gate gate
}

func (r *Interface) SetupWithManager(mgr ctrl.Manager) error {
	r.gate = secretGate{reader: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Interface) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if open, err := r.gate.open(ctx, widget); !open {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
