package names

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
)

// ByHandlers has no primary kind, but reads a Widget by its key, and names what it waits for after that.
type ByHandlers struct{ client.Client }

func (r *ByHandlers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.GetName() + "-tls"}, secret); err != nil { // want "a missing Secret"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, note))
}

func (r *ByHandlers) SetupWithManager(mgr ctrl.Manager) error {
	itself := func(_ context.Context, w client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(w)}}
	}
	return ctrl.NewControllerManagedBy(mgr).
		Named("byhandlers").
		Watches(&appv1.Widget{}, handler.EnqueueRequestsFromMapFunc(itself)).
		Complete(r)
}
