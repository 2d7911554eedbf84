// Package informer reads a kind through another informer than the one that is watched.
package informer

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
)

// MetadataRead watches typed Widgets and reads their metadata.
type MetadataRead struct{ client.Client }

func (r *MetadataRead) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *MetadataRead) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &metav1.PartialObjectMetadata{}
	widget.SetGroupVersionKind(appv1.GroupVersion.WithKind("Widget"))
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil { // want "Widget"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, markSeen(ctx, r.Client, widget)
}

// TypedRead watches metadata and reads typed Widgets.
type TypedRead struct{ client.Client }

func (r *TypedRead) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}, builder.OnlyMetadata).Complete(r)
}

func (r *TypedRead) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil { // want "Widget"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, markSeen(ctx, r.Client, widget)
}

// SecondaryMetadata watches the metadata of Secrets and waits for a typed one.
type SecondaryMetadata struct{ client.Client }

func (r *SecondaryMetadata) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		WatchesMetadata(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).
		Complete(r)
}

func (r *SecondaryMetadata) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil { // want "Secret"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// BothMetadata is quiet: it reads what it watches.
type BothMetadata struct{ client.Client }

func (r *BothMetadata) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}, builder.OnlyMetadata).Complete(r)
}

func (r *BothMetadata) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &metav1.PartialObjectMetadata{}
	widget.SetGroupVersionKind(appv1.GroupVersion.WithKind("Widget"))
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, markSeen(ctx, r.Client, widget)
}

// LiveRead is quiet: a live read cannot lag behind the event.
type LiveRead struct {
	client.Client
	live client.Reader
}

func (r *LiveRead) SetupWithManager(mgr ctrl.Manager) error {
	r.live = mgr.GetAPIReader()
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}, builder.OnlyMetadata).Complete(r)
}

func (r *LiveRead) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.live.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, markSeen(ctx, r.Client, widget)
}

func markSeen(ctx context.Context, c client.Client, obj client.Object) error {
	base := obj.DeepCopyObject().(client.Object)
	obj.SetLabels(map[string]string{"apps.example.com/seen": "true"})
	return c.Patch(ctx, obj, client.MergeFrom(base))
}
