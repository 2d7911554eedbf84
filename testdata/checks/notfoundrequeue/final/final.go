// Package final has objects that nobody waits for.
package final

import (
	"context"
	"os"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func note(ctx context.Context, c client.Client, req ctrl.Request, text string) error {
	n := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	n.Spec.Text = text
	return client.IgnoreAlreadyExists(c.Create(ctx, n))
}

// Quiet: a Widget that has failed is never worked on again.
type GivesUp struct{ client.Client }

func (r *GivesUp) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "Failed" {
		return ctrl.Result{}, nil
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, g); err != nil {
		if !apierrors.IsNotFound(err) {
			return ctrl.Result{}, err
		}
		w.Status.Phase = "Failed"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, note(ctx, r.Client, req, g.Status.Endpoint)
}

func (r *GivesUp) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// WouldRecover says the same, but would go on if anything woke it.
type WouldRecover struct{ client.Client }

func (r *WouldRecover) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, g); err != nil { // want "a missing Gadget"
		if !apierrors.IsNotFound(err) {
			return ctrl.Result{}, err
		}
		w.Status.Phase = "Failed"
		return ctrl.Result{}, r.Status().Update(ctx, w)
	}
	return ctrl.Result{}, note(ctx, r.Client, req, g.Status.Endpoint)
}

func (r *WouldRecover) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Quiet: OpenShift makes this object when it is installed.
type ReadsClusterVersion struct{ client.Client }

func (r *ReadsClusterVersion) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	version := &configv1.ClusterVersion{}
	if err := r.Get(ctx, client.ObjectKey{Name: "version"}, version); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, note(ctx, r.Client, req, string(version.Spec.ClusterID))
}

func (r *ReadsClusterVersion) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Quiet: an Event is about an object that has existed.
type FollowsEvent struct{ client.Client }

func (r *FollowsEvent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	seen := &corev1.Event{}
	if err := r.Get(ctx, req.NamespacedName, seen); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: seen.Namespace, Name: seen.InvolvedObject.Name}, g); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, note(ctx, r.Client, req, g.Status.Endpoint)
}

func (r *FollowsEvent) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Event{}).Complete(r)
}

// Quiet: the Node that a setting names has gone, and will not come.
type ReadsOwnNode struct{ client.Client }

func (r *ReadsOwnNode) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: os.Getenv("NODE_NAME")}, node); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, note(ctx, r.Client, req, node.Spec.ProviderID)
}

func (r *ReadsOwnNode) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Quiet: the failure is reported as one, and no default takes the place of the Gadget.
type Validates struct{ client.Client }

func (r *Validates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	g := &appv1.Gadget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.GadgetName}, g); err != nil {
		w.Status.Message = err.Error()
	} else {
		w.Status.Phase = g.Status.Phase
	}
	if err := r.Update(ctx, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Validates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}
