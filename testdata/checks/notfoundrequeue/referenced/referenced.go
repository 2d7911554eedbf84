// Package referenced waits for objects that the primary's spec names, and has look-alikes that do not wait.
package referenced

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// Copies writes another object of the kind that it waits for.
type Copies struct{ client.Client }

func (r *Copies) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Copies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	s := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, s); err != nil { // want "ends the reconcile"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name + "-copy"}, Data: s.Data})
}

// Scales changes the object that its user has pointed at.
type Scales struct{ client.Client }

func (r *Scales) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Scales) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, d); err != nil { // want "ends the reconcile"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d.Spec.Replicas = &w.Spec.Replicas
	return ctrl.Result{}, r.Update(ctx, d)
}

// SaysWaiting has one status write for both outcomes.
type SaysWaiting struct{ client.Client }

func (r *SaysWaiting) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *SaysWaiting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	s := &corev1.Secret{}
	err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, s) // want "ends the reconcile"
	switch {
	case apierrors.IsNotFound(err):
		w.Status.Phase = "Waiting"
	case err != nil:
		return ctrl.Result{}, err
	default:
		w.Status.Phase = "Ready"
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Annotates says in an annotation that it waits.
type Annotates struct{ client.Client }

func (r *Annotates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Annotates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, &corev1.Secret{}); apierrors.IsNotFound(err) { // want "ends the reconcile"
		metav1.SetMetaDataAnnotation(&w.ObjectMeta, "waiting", "true")
		return ctrl.Result{}, r.Update(ctx, w)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// OwnError drops an error type of its own.
type OwnError struct{ client.Client }

func (r *OwnError) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *OwnError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	s, err := r.creds(ctx, w)
	var dep *depError
	if errors.As(err, &dep) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Message = s
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

type depError struct{ name string }

func (e *depError) Error() string { return e.name }

func (r *OwnError) creds(ctx context.Context, w *appv1.Widget) (string, error) {
	s := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, s); apierrors.IsNotFound(err) { // want "ends the reconcile"
		return "", &depError{w.Name}
	} else if err != nil {
		return "", err
	}
	return string(s.Data["a"]), nil
}

// KeyFromObject builds the object first.
type KeyFromObject struct{ client.Client }

func (r *KeyFromObject) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *KeyFromObject) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	s := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Spec.SecretName}}
	if err := r.Get(ctx, client.ObjectKeyFromObject(s), s); err != nil { // want "ends the reconcile"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// UsesBlank goes on with the empty object, which is not ready.
type UsesBlank struct{ client.Client }

func (r *UsesBlank) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *UsesBlank) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ready, err := r.ready(ctx, w)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

func (r *UsesBlank) ready(ctx context.Context, w *appv1.Widget) (bool, error) {
	g := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, g); client.IgnoreNotFound(err) != nil { // want "ends the reconcile"
		return false, err
	}
	return g.Status.Ready, nil
}

// SharedResult returns a package-level Result.
type SharedResult struct{ client.Client }

func (r *SharedResult) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *SharedResult) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, &corev1.Secret{}); err != nil { // want "ends the reconcile"
		return doNotRequeue, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

var doNotRequeue = ctrl.Result{}

// KeepsInScope keeps the outcome in a struct.
type KeepsInScope struct{ client.Client }

func (r *KeepsInScope) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *KeepsInScope) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	s := &scope{Client: r.Client, w: w}
	if !s.load(ctx) {
		return s.result, s.err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type scope struct {
	client.Client
	w      *appv1.Widget
	result ctrl.Result
	err    error
}

func (s *scope) load(ctx context.Context) bool {
	w := s.w
	err := s.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, &corev1.Secret{}) // want "ends the reconcile"
	s.err = client.IgnoreNotFound(err)
	return err == nil
}

// UnrelatedDelay requeues only for a status that a waiting object does not have.
type UnrelatedDelay struct{ client.Client }

func (r *UnrelatedDelay) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *UnrelatedDelay) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var result ctrl.Result
	if w.Status.Phase == "Done" {
		result.RequeueAfter = time.Hour
	}
	if err := r.start(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Status.Ready {
		result.RequeueAfter = time.Minute
	}
	return result, nil
}

func (r *UnrelatedDelay) start(ctx context.Context, w *appv1.Widget) error {
	s := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, s); err != nil { // want "ends the reconcile"
		return client.IgnoreNotFound(err)
	}
	return r.Create(ctx, &corev1.ConfigMap{BinaryData: s.Data})
}

// Quiet: DelayUntilReady requeues for an empty status.
type DelayUntilReady struct{ client.Client }

func (r *DelayUntilReady) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DelayUntilReady) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.begin(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	if !w.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (r *DelayUntilReady) begin(ctx context.Context, w *appv1.Widget) error {
	s := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, s); err != nil {
		return client.IgnoreNotFound(err)
	}
	return r.Create(ctx, &corev1.ConfigMap{BinaryData: s.Data})
}

// Quiet: DefaultMessage goes on with a default.
type DefaultMessage struct{ client.Client }

func (r *DefaultMessage) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DefaultMessage) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	c := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.ConfigMapName}, c); apierrors.IsNotFound(err) {
		w.Status.Message = "default"
	} else if err != nil {
		return ctrl.Result{}, err
	} else {
		w.Status.Message = c.Data["message"]
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: Releases would only let go of the object.
type Releases struct{ client.Client }

func (r *Releases) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Releases) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		s := &corev1.Secret{}
		if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, s); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		controllerutil.RemoveFinalizer(s, "example.com/cleanup")
		return ctrl.Result{}, r.Update(ctx, s)
	}
	return ctrl.Result{}, nil
}

// Quiet: Wipes would only delete it.
type Wipes struct{ client.Client }

func (r *Wipes) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Wipes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	s := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, s); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, s); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Wiped"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: AfterDeletion reads only when its helper has found a deletion timestamp.
type AfterDeletion struct{ client.Client }

func (r *AfterDeletion) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *AfterDeletion) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if deleted, err := r.finalize(ctx, w); err != nil || !deleted {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

func (r *AfterDeletion) finalize(ctx context.Context, w *appv1.Widget) (deleted bool, err error) {
	if w.DeletionTimestamp.IsZero() {
		return false, nil
	}
	controllerutil.RemoveFinalizer(w, "example.com/cleanup")
	return true, r.Update(ctx, w)
}
