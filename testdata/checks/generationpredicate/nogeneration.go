// Package generationpredicate holds filters that drop updates a controller needs, and look-alikes that pass them.
package generationpredicate

import (
	"context"
	"reflect"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generationpredicate/watch"
)

// SecretCopier has the stock filter on a primary kind whose generation stays 0.
type SecretCopier struct{ client.Client }

func (r *SecretCopier) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	backup := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "backup", Name: secret.Name}, Data: secret.Data}
	return ctrl.Result{}, r.Update(ctx, backup)
}

func (r *SecretCopier) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("secretcopier").
		For(&corev1.Secret{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want "Secret"
		Complete(r)
}

// Configurer copies a Secret into a ConfigMap. Each of its set-up functions is a case.
type Configurer struct{ client.Client }

func (r *Configurer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, cm, func() error {
		cm.BinaryData = map[string][]byte{"ca.crt": secret.Data["ca.crt"]}
		return controllerutil.SetControllerReference(w, cm, r.Scheme())
	})
	return ctrl.Result{}, err
}

// EventFilter reaches every watch, of which two have no generation.
func (r *Configurer) EventFilter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}).
		Owns(&corev1.ConfigMap{}).                   // want "ConfigMap"
		Watches(&corev1.Secret{}, watch.SameName()). // want "Secret"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// HandWritten takes its filter from another package.
func (r *Configurer) HandWritten(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(watch.SpecChanged())).
		Owns(&corev1.Service{}, builder.WithPredicates(watch.SpecChanged())). // want "Service"
		Complete(r)
}

// WithCondition joins the comparison to a test of the name.
func (r *Configurer) WithCondition(mgr ctrl.Manager) error {
	relevant := func(obj client.Object) bool { return strings.HasSuffix(obj.GetName(), "-tls") }
	filter := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return relevant(e.Object) },
		UpdateFunc: func(e event.UpdateEvent) bool {
			return relevant(e.ObjectNew) && e.ObjectNew.GetGeneration() > e.ObjectOld.GetGeneration()
		},
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, watch.SameName(), builder.WithPredicates(filter)). // want "Secret"
		Complete(r)
}

// Anded loses every update, although its other half would pass them.
func (r *Configurer) Anded(mgr ctrl.Manager) error {
	filter := predicate.And[client.Object](predicate.ResourceVersionChangedPredicate{}, predicate.GenerationChangedPredicate{})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&rbacv1.RoleBinding{}, builder.WithPredicates(filter)). // want "RoleBinding"
		Complete(r)
}

// OredWithLabels passes label changes, but the reconciler reads the data.
func (r *Configurer) OredWithLabels(mgr ctrl.Manager) error {
	filter := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, watch.SameName(), builder.WithPredicates(filter)). // want "Secret"
		Complete(r)
}

// TypedSource uses controller.New and the typed filter.
func (r *Configurer) TypedSource(mgr ctrl.Manager) error {
	c, err := controller.New("typed", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{})); err != nil {
		return err
	}
	filter := predicate.TypedGenerationChangedPredicate[*corev1.Secret]{}
	return c.Watch(source.Kind(mgr.GetCache(), &corev1.Secret{}, &handler.TypedEnqueueRequestForObject[*corev1.Secret]{}, filter)) // want "Secret"
}

// ThroughHelper leaves the watch and its filter to another package.
func (r *Configurer) ThroughHelper(mgr ctrl.Manager) error {
	c, err := controller.New("helper", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	if err := watch.Named(mgr, c, &appv1.Widget{}); err != nil {
		return err
	}
	return watch.Named(mgr, c, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings"}})
}

// Quiet: the filter is on the primary watch alone.
func (r *Configurer) PrimaryOnly(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Owns(&corev1.ConfigMap{}).
		Watches(&corev1.Secret{}, watch.SameName()).
		Complete(r)
}

// Quiet: the filter passes generation 0.
func (r *Configurer) PassesZero(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.ConfigMap{}).
		WithEventFilter(watch.SpecChangedOrUncounted()).
		Complete(r)
}

// Quiet: the other half of the Or passes a change of the data.
func (r *Configurer) OredWithData(mgr ctrl.Manager) error {
	dataChanged := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return !reflect.DeepEqual(e.ObjectOld.(*corev1.Secret).Data, e.ObjectNew.(*corev1.Secret).Data)
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, watch.SameName(), builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, dataChanged))).
		Complete(r)
}

// Quiet: the shared filter compares generations for Widgets only.
func (r *Configurer) ByType(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.ConfigMap{}).
		WithEventFilter(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			if _, ok := e.ObjectNew.(*appv1.Widget); ok {
				return e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration()
			}
			return true
		}}).
		Complete(r)
}

// Quiet: since v0.18, WithEventFilter leaves raw sources alone.
func (r *Configurer) RawSource(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WatchesRawSource(source.Kind(mgr.GetCache(), &corev1.Secret{}, &handler.TypedEnqueueRequestForObject[*corev1.Secret]{})).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// Quiet: the watch is for deletions, and says so without a word about generations.
func (r *Configurer) DeletesOnly(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.ConfigMap{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(event.UpdateEvent) bool { return false }})).
		Complete(r)
}

// Quiet: these built-in kinds count generations, and the reconciler does not read their status.
func (r *Configurer) Counted(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.StatefulSet{}).
		Owns(&networkingv1.Ingress{}).
		Owns(&batchv1.CronJob{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// Quiet: Enroller reads nothing of a Namespace but its labels, whose changes pass.
type Enroller struct{ client.Client }

func (r *Enroller) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	namespace := &corev1.Namespace{}
	if err := r.Get(ctx, req.NamespacedName, namespace); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if namespace.Labels["example.com/enrolled"] != "true" {
		return ctrl.Result{}, nil
	}
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Name, Name: "welcome"}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, note))
}

func (r *Enroller) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("enroller").
		For(&corev1.Namespace{}).
		WithEventFilter(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{})).
		Complete(r)
}
