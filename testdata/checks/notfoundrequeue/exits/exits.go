// Package exits ends a reconcile on a missing, unwatched object, in each of the usual ways.
package exits

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Ignore uses IgnoreNotFound on an object that it waits for.
type Ignore struct{ client.Client }

func (r *Ignore) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Ignore) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, secret); err != nil { // want "Secret"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Explicit tests for NotFound, and watches other kinds only.
type Explicit struct{ client.Client }

func (r *Explicit) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}).
		Complete(r)
}

func (r *Explicit) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var gadget appv1.Gadget
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, &gadget) // want "Gadget"
	if apierrors.IsNotFound(err) {
		ctrl.LoggerFrom(ctx).Info("waiting for the gadget")
		return ctrl.Result{}, nil
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = gadget.Status.Endpoint
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// NilObject has a helper that returns nil for a missing object.
type NilObject struct{ client.Client }

func (r *NilObject) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *NilObject) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config, err := r.config(ctx, widget)
	if err != nil || config == nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = config.Data["greeting"]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *NilObject) config(ctx context.Context, widget *appv1.Widget) (*corev1.ConfigMap, error) {
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.ConfigMapName}, config); err != nil { // want "ConfigMap"
		return nil, client.IgnoreNotFound(err)
	}
	return config, nil
}

// False has a helper that returns false.
type False struct{ client.Client }

func (r *False) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *False) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	exists, err := r.gadgetExists(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !exists {
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *False) gadgetExists(ctx context.Context, widget *appv1.Widget) (bool, error) {
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, &appv1.Gadget{}) // want "Gadget"
	return err == nil, client.IgnoreNotFound(err)
}

type outcome struct {
	stop   bool
	result ctrl.Result
	err    error
}

func proceed() outcome       { return outcome{} }
func doNotRequeue() outcome  { return outcome{stop: true} }
func fail(err error) outcome { return outcome{stop: true, err: err} }

func (o outcome) unpack() (ctrl.Result, error) { return o.result, o.err }

// OwnResult has steps that return a result type of the project.
type OwnResult struct{ client.Client }

func (r *OwnResult) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OwnResult) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if step := r.requireSecret(ctx, widget); step.stop {
		return step.unpack()
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *OwnResult) requireSecret(ctx context.Context, widget *appv1.Widget) outcome {
	switch err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}); { // want "Secret"
	case apierrors.IsNotFound(err):
		return doNotRequeue()
	case err != nil:
		return fail(err)
	}
	return proceed()
}

var errNotReady = errors.New("not ready")

// Sentinel turns NotFound into an error of its own, which Reconcile drops.
type Sentinel struct{ client.Client }

func (r *Sentinel) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Sentinel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.requireGadget(ctx, widget); errors.Is(err, errNotReady) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Sentinel) requireGadget(ctx context.Context, widget *appv1.Widget) error {
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, &appv1.Gadget{}) // want "Gadget"
	if apierrors.IsNotFound(err) {
		return fmt.Errorf("gadget %s: %w", widget.Spec.GadgetName, errNotReady)
	}
	return err
}

// OtherExitRequeues requeues on success, which does not help the exit that NotFound takes.
type OtherExitRequeues struct{ client.Client }

func (r *OtherExitRequeues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OtherExitRequeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, secret); err != nil { // want "Secret"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// PresenceDecides goes on without the project's own kind, whose presence decides what is written.
type PresenceDecides struct{ client.Client }

func (r *PresenceDecides) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *PresenceDecides) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Get(ctx, client.ObjectKey{Name: "cluster"}, &appv1.ClusterConfig{}) // want "ClusterConfig"
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if err == nil {
		widget.Status.Phase = "Managed"
	} else {
		widget.Status.Phase = "Unmanaged"
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
