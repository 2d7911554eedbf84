package unlockedpatch

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

// Locked sends the resourceVersion.
type Locked struct{ client.Client }

func (r *Locked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.GadgetName}, node); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFromWithOptions(node.DeepCopy(), client.MergeFromWithOptimisticLock{})
	node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: w.Name})
	return ctrl.Result{}, r.Patch(ctx, node, patch)
}

func SetupLocked(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Locked{Client: mgr.GetClient()})
}

// Strategic merges by key.
type Strategic struct{ client.Client }

func (r *Strategic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.GadgetName}, node); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.StrategicMergeFrom(node.DeepCopy())
	node.Status.Conditions = append(node.Status.Conditions, corev1.NodeCondition{Type: "Reserved"})
	return ctrl.Result{}, r.Status().Patch(ctx, node, patch)
}

func SetupStrategic(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Strategic{Client: mgr.GetClient()})
}

// FromSpec derives the whole list from the spec.
type FromSpec struct{ client.Client }

func (r *FromSpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node := &corev1.Node{}
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.GadgetName}, node); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(node.DeepCopy())
	node.Spec.Taints = []corev1.Taint{{Key: w.Spec.Image}}
	return ctrl.Result{}, r.Patch(ctx, node, patch)
}

func SetupFromSpec(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&FromSpec{Client: mgr.GetClient()})
}

// OnlyWriter alone writes the conditions of its kind.
type OnlyWriter struct{ client.Client }

func (r *OnlyWriter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patch := client.MergeFrom(w.DeepCopy())
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
	return ctrl.Result{}, r.Status().Patch(ctx, w, patch)
}

func SetupOnlyWriter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Gadget{}).Complete(&OnlyWriter{Client: mgr.GetClient()})
}

// Finalizer follows common practice.
type Finalizer struct{ client.Client }

func (r *Finalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patch := client.MergeFrom(w.DeepCopy())
	if w.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(w, "apps.example.com/hold")
	} else {
		controllerutil.RemoveFinalizer(w, "apps.example.com/hold")
	}
	return ctrl.Result{}, r.Patch(ctx, w, patch)
}

func SetupFinalizer(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Finalizer{Client: mgr.GetClient()})
}

// WidgetAccount patches the ServiceAccount of a Widget.
type WidgetAccount struct{ client.Client }

func (r *WidgetAccount) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	account := &corev1.ServiceAccount{}
	if err := r.Get(ctx, req.NamespacedName, account); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(account.DeepCopy())
	account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: w.Name})
	return ctrl.Result{}, r.Patch(ctx, account, patch)
}

func SetupWidgetAccount(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&WidgetAccount{Client: mgr.GetClient()})
}

// GadgetAccount patches that of a Gadget, which is another object.
type GadgetAccount struct{ client.Client }

func (r *GadgetAccount) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	account := &corev1.ServiceAccount{}
	if err := r.Get(ctx, req.NamespacedName, account); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(account.DeepCopy())
	account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: w.Name})
	return ctrl.Result{}, r.Patch(ctx, account, patch)
}

func SetupGadgetAccount(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Gadget{}).Complete(&GadgetAccount{Client: mgr.GetClient()})
}
