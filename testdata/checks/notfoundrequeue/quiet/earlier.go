package quiet

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
)

// OwnNamespace reads the namespace of its object, which cannot come later than the object.
type OwnNamespace struct{ client.Client }

func (r *OwnNamespace) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OwnNamespace) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, namespace := &appv1.Widget{}, &corev1.Namespace{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Namespace}, namespace); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Message = namespace.Labels["team"]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Mapped is woken by Pods alone. The Widget that a request names is its primary all the same.
type Mapped struct{ client.Client }

func (r *Mapped) SetupWithManager(mgr ctrl.Manager) error {
	toWidget := func(_ context.Context, pod client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: pod.GetNamespace(), Name: pod.GetLabels()["widget"]}}}
	}
	return ctrl.NewControllerManagedBy(mgr).Named("mapped").Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(toWidget)).Complete(r)
}

func (r *Mapped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, GenerateName: "restart-"}})
}

// OneOfMany skips the members of a list that have been deleted since.
type OneOfMany struct{ client.Client }

func (r *OneOfMany) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OneOfMany) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for name := range widget.Spec.Options {
		if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: name}, &appv1.Gadget{}); err == nil {
			widget.Status.Replicas++
		} else if !apierrors.IsNotFound(err) {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Extras skips an announcement whose Secret is missing, and goes on to the next.
type Extras struct{ client.Client }

func (r *Extras) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Extras) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: "chat"}, &corev1.Secret{}); err == nil {
		if err := r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, GenerateName: "chat-"}}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.InNamespace(req.Namespace))
}

// LabelledOwner finds the Widget that made a Pod by a label.
type LabelledOwner struct{ client.Client }

func (r *LabelledOwner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func (r *LabelledOwner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget := &appv1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: pod.Labels["example.com/widget"]}, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pod.Labels["example.com/image"] = widget.Spec.Image
	return ctrl.Result{}, r.Update(ctx, pod)
}

// OnlyIfOwned serves only the Widgets that the Gadget has made.
type OnlyIfOwned struct{ client.Client }

func (r *OnlyIfOwned) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OnlyIfOwned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &appv1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, gadget); err != nil {
		gadget = nil
	}
	if !owns(gadget, widget) {
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func owns(gadget *appv1.Gadget, widget *appv1.Widget) bool {
	if gadget == nil {
		return false
	}
	for _, owner := range widget.OwnerReferences {
		if owner.UID == gadget.UID {
			return true
		}
	}
	return false
}

// AfterOwnDeletion leaves a note, if it can, about the object that it has just deleted.
type AfterOwnDeletion struct{ client.Client }

func (r *AfterOwnDeletion) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *AfterOwnDeletion) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}})
}
