// Package owned holds watches on owned objects that do fire.
package owned

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
)

// Quiet: Controlled sets controller references in each of the usual ways.
type Controlled struct{ client.Client }

func (r *Controlled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// In a mutate function.
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, cm, func() error {
		return controllerutil.SetControllerReference(w, cm, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}

	// With NewControllerRef.
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	secret.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(w, appv1.GroupVersion.WithKind("Widget"))})
	if err := r.Create(ctx, secret); err != nil {
		return ctrl.Result{}, err
	}

	// By hand.
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	account.OwnerReferences = append(account.OwnerReferences, controllerRef(w))
	if err := r.Create(ctx, account); err != nil {
		return ctrl.Result{}, err
	}

	// In a loop over objects of several kinds, through a generic wrapper.
	for _, obj := range []client.Object{
		&corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}},
		&appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}},
	} {
		if err := createControlled(ctx, r.Client, w, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Controlled) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("controlled").
		For(&appv1.Widget{}).
		Owns(&corev1.ConfigMap{}).
		Owns(&corev1.Secret{}).
		Owns(&corev1.ServiceAccount{}).
		Owns(&corev1.Service{}).
		Owns(&appsv1.Deployment{}).
		Complete(r)
}

func controllerRef(w *appv1.Widget) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: appv1.GroupVersion.String(), Kind: "Widget", Name: w.Name, UID: w.UID, Controller: ptr.To(true)}
}

func createControlled[T client.Object](ctx context.Context, c client.Client, owner client.Object, obj T) error {
	if err := ctrl.SetControllerReference(owner, obj, c.Scheme()); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(c.Create(ctx, obj))
}

// Shared sets a plain owner reference. Each of its set-up functions is a case.
type Shared struct{ client.Client }

func (r *Shared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := controllerutil.SetOwnerReference(w, g, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, g))
}

// Quiet: MatchEveryOwner follows plain references.
func (r *Shared) EveryOwner(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}, builder.MatchEveryOwner).
		Complete(r)
}

// Quiet: so does the owner handler, unless told otherwise.
func (r *Shared) OwnerHandler(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &appv1.Widget{})).
		Complete(r)
}

// Quiet: the kind is not in Owns, and the reference is there for garbage collection.
func (r *Shared) NotWatched(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: TwoOwners sets a plain reference beside the controller's.
type TwoOwners struct{ client.Client }

func (r *TwoOwners) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, client.ObjectKey{Name: "cluster"}, config); err != nil {
		return ctrl.Result{}, err
	}
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := controllerutil.SetOwnerReference(config, note, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, createControlled(ctx, r.Client, w, note)
}

func (r *TwoOwners) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("twoowners").
		For(&appv1.Widget{}).
		Owns(&appv1.Note{}).
		Complete(r)
}

// Quiet: Rendered creates objects whose kinds and owners are decided at run time.
type Rendered struct{ client.Client }

func (r *Rendered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	obj := &unstructured.Unstructured{}
	if err := obj.UnmarshalJSON([]byte(w.Spec.Options["manifest"])); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, obj)
}

func (r *Rendered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("rendered").
		For(&appv1.Widget{}).
		Owns(&appsv1.StatefulSet{}).
		Complete(r)
}

// Quiet: Hooked hands the object to a function that cannot be resolved, which may set the owner.
type Hooked struct {
	client.Client
	Prepare func(owner, obj client.Object)
}

func (r *Hooked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	r.Prepare(w, job)
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, job))
}

func (r *Hooked) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("hooked").
		For(&appv1.Widget{}).
		Owns(&batchv1.Job{}).
		Complete(r)
}
