// Package clients waits for an unwatched object through each kind of client and of set-up.
package clients

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
)

// Clientset reads through client-go's typed client.
type Clientset struct {
	client.Client
	Kube kubernetes.Interface
}

func (r *Clientset) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Clientset) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret, err := r.Kube.CoreV1().Secrets(widget.Namespace).Get(ctx, widget.Spec.SecretName, metav1.GetOptions{}) // want "Secret"
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Generated reads through the project's generated client.
type Generated struct {
	client.Client
	Apps versioned.Interface
}

func (r *Generated) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Generated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget, err := r.Apps.AppsV1().Gadgets(widget.Namespace).Get(ctx, widget.Spec.GadgetName, metav1.GetOptions{}) // want "Gadget"
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = gadget.Status.Ready
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Dynamic reads through the dynamic client.
type Dynamic struct {
	client.Client
	Dynamic dynamic.Interface
}

func (r *Dynamic) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Dynamic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secrets := r.Dynamic.Resource(schema.GroupVersionResource{Version: "v1", Resource: "secrets"}).Namespace(widget.Namespace)
	secret, err := secrets.Get(ctx, widget.Spec.SecretName, metav1.GetOptions{}) // want "(?i)secret"
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Message = secret.GetResourceVersion()
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Manual is set up with controller.New and Watch.
type Manual struct{ client.Client }

func (r *Manual) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("manual", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{}))
}

func (r *Manual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, gadget); err != nil { // want "Gadget"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = gadget.Status.Ready
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// AddClosure has a closure for a reconciler.
func AddClosure(mgr ctrl.Manager) error {
	r := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		widget := &appv1.Widget{}
		if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		gadget := &appv1.Gadget{}
		if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, gadget); err != nil { // want "Gadget"
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		widget.Status.Ready = gadget.Status.Ready
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}))
}

// Typed is given its primary object by AsReconciler.
type Typed struct{ client.Client }

func (r *Typed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Typed) Reconcile(ctx context.Context, widget *appv1.Widget) (ctrl.Result, error) {
	gadget := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.GadgetName}, gadget); err != nil { // want "Gadget"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = gadget.Status.Ready
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
