// Package owns holds Owns watches on objects that never get a controller reference.
package owns

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/deadwatch/owns/model"
)

// PlainOwner sets an owner that is not the controller.
type PlainOwner struct{ client.Client }

func (r *PlainOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := controllerutil.SetOwnerReference(w, cm, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, cm))
}

func (r *PlainOwner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("plainowner").
		For(&appv1.Widget{}).
		Owns(&corev1.ConfigMap{}). // want "ConfigMap"
		Complete(r)
}

// OwnerInBuilder has the plain reference set in another package.
type OwnerInBuilder struct{ client.Client }

func (r *OwnerInBuilder) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	svc, err := model.Service(w, r.Scheme())
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, svc))
}

func (r *OwnerInBuilder) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("ownerinbuilder").
		For(&appv1.Widget{}).
		Owns(&corev1.Service{}). // want "Service"
		Complete(r)
}

// OwnerInWrapper sets it through a wrapper in a mutate function. Its other kind is controlled.
type OwnerInWrapper struct{ client.Client }

func (r *OwnerInWrapper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, g, func() error { return r.own(w, g) }); err != nil {
		return ctrl.Result{}, err
	}
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := ctrl.SetControllerReference(w, note, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, note))
}

func (r *OwnerInWrapper) own(owner, obj metav1.Object) error {
	return controllerutil.SetOwnerReference(owner, obj, r.Scheme())
}

func (r *OwnerInWrapper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("ownerinwrapper").
		For(&appv1.Widget{}).
		Owns(&appv1.Gadget{}). // want "Gadget"
		Owns(&appv1.Note{}).
		Complete(r)
}

// HandWrittenOwner writes the reference out, without Controller.
type HandWrittenOwner struct{ client.Client }

func (r *HandWrittenOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace:       w.Namespace,
		Name:            w.Name,
		OwnerReferences: []metav1.OwnerReference{{APIVersion: appv1.GroupVersion.String(), Kind: "Widget", Name: w.Name, UID: w.UID}},
	}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, secret))
}

func (r *HandWrittenOwner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("handwrittenowner").
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}). // want "Secret"
		Complete(r)
}

// NoOwner creates its object, through a clientset, with no owner at all.
type NoOwner struct {
	client.Client
	Clientset kubernetes.Interface
}

func (r *NoOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := r.Clientset.CoreV1().ServiceAccounts(w.Namespace).Create(ctx, account, metav1.CreateOptions{})
	return ctrl.Result{}, client.IgnoreAlreadyExists(err)
}

func (r *NoOwner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("noowner").
		For(&appv1.Widget{}).
		Owns(&corev1.ServiceAccount{}). // want "ServiceAccount"
		Complete(r)
}

// OnlyController spells Owns out with Watch.
type OnlyController struct{ client.Client }

func (r *OnlyController) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := controllerutil.SetOwnerReference(w, role, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, role))
}

func (r *OnlyController) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("onlycontroller", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{})); err != nil {
		return err
	}
	toOwner := handler.TypedEnqueueRequestForOwner[*rbacv1.Role](mgr.GetScheme(), mgr.GetRESTMapper(), &appv1.Widget{}, handler.OnlyControllerOwner())
	return c.Watch(source.Kind(mgr.GetCache(), &rbacv1.Role{}, toOwner)) // want "Role"
}
