package cachemutation

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
)

// Filtered changes the cache's objects in its predicates and its map function.
type Filtered struct{ client.Client }

func (r *Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Quiet: the client's Get and List return copies.
	w.Status.Phase = "Running"
	var gadgets appv1.GadgetList
	if err := r.List(ctx, &gadgets, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	for i := range gadgets.Items {
		gadgets.Items[i].Spec.WidgetName = w.Name
		if err := r.Update(ctx, &gadgets.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Filtered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("filtered").
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: changedApartFromStatus})).
		Owns(&appv1.Gadget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: copiesDiffer})).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(r.forConfigMap)).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.forSecret)).
		WatchesRawSource(source.Kind(mgr.GetCache(), &corev1.Service{}, handler.TypedEnqueueRequestsFromMapFunc(forService))).
		Complete(r)
}

// changedApartFromStatus levels the event's objects in order to compare them.
func changedApartFromStatus(e event.UpdateEvent) bool {
	before, after := e.ObjectOld.(*appv1.Widget), e.ObjectNew.(*appv1.Widget)
	after.Status = before.Status // want "Widget"
	return !equality.Semantic.DeepEqual(before, after)
}

// Quiet: copiesDiffer levels copies.
func copiesDiffer(e event.UpdateEvent) bool {
	before := e.ObjectOld.DeepCopyObject().(client.Object)
	after := e.ObjectNew.DeepCopyObject().(client.Object)
	before.SetResourceVersion("")
	after.SetResourceVersion("")
	return !equality.Semantic.DeepEqual(before, after)
}

// forConfigMap is a method value that changes the object it maps.
func (r *Filtered) forConfigMap(_ context.Context, obj client.Object) []ctrl.Request {
	obj.SetName(strings.TrimSuffix(obj.GetName(), "-config")) // want "."
	return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
}

// forService is the typed form.
func forService(_ context.Context, svc *corev1.Service) []ctrl.Request {
	svc.Namespace = "default" // want "Service"
	return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(svc)}}
}

// Quiet: forSecret changes a key made from the object, and what it lists itself.
func (r *Filtered) forSecret(ctx context.Context, obj client.Object) []ctrl.Request {
	key := client.ObjectKeyFromObject(obj)
	var widgets appv1.WidgetList
	if err := r.List(ctx, &widgets, client.InNamespace(key.Namespace)); err != nil {
		return nil
	}
	var requests []ctrl.Request
	for i := range widgets.Items {
		w := &widgets.Items[i]
		if w.Spec.SecretName == "" {
			w.Spec.SecretName = w.Name
		}
		if w.Spec.SecretName == obj.GetName() {
			key.Name = w.Name
			requests = append(requests, ctrl.Request{NamespacedName: key})
		}
	}
	return requests
}

// Quiet: the manager's cache copies on Get as its client does.
func FromManagerCache(ctx context.Context, mgr ctrl.Manager, key client.ObjectKey) (*appv1.Widget, error) {
	w := &appv1.Widget{}
	if err := mgr.GetCache().Get(ctx, key, w); err != nil {
		return nil, err
	}
	w.Spec.Paused = true
	return w, nil
}
