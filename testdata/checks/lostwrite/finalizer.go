package lostwrite

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
	"example.com/fixtures/lostwrite/store"
)

const finalizer = "example.com/cleanup"

// NeverAdded adds its finalizer in memory only.
type NeverAdded struct{ client.Client }

func (r *NeverAdded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.AddFinalizer(w, finalizer) // want "Widget"
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}))
}

func (r *NeverAdded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("neveradded").
		For(&appv1.Widget{}).
		Complete(r)
}

// NeverRemoved saves the finalizer but not its removal, so deletion hangs.
type NeverRemoved struct{ client.Client }

func (r *NeverRemoved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer) // want "Widget"
		return ctrl.Result{}, nil
	}
	if controllerutil.AddFinalizer(w, finalizer) {
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func (r *NeverRemoved) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("neverremoved").
		For(&appv1.Widget{}).
		Complete(r)
}

// NeverAppended edits the slice by hand.
type NeverAppended struct{ client.Client }

func (r *NeverAppended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !slices.Contains(w.Finalizers, finalizer) {
		w.Finalizers = append(w.Finalizers, finalizer) // want "Widget"
	}
	return ctrl.Result{}, nil
}

func (r *NeverAppended) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("neverappended").
		For(&appv1.Widget{}).
		Complete(r)
}

// FinalizerByStatus sends the finalizer to the status subresource. That is one finding, not two.
type FinalizerByStatus struct{ client.Client }

func (r *FinalizerByStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.AddFinalizer(w, finalizer)
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, w) // want "Widget"
}

func (r *FinalizerByStatus) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("finalizerbystatus").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: SavedIfChanged writes only when the helper says that it changed something.
type SavedIfChanged struct{ client.Client }

func (r *SavedIfChanged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if syncFinalizer(w) {
		if err := store.SaveObject(ctx, r.Client, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	w.Status.Phase = "Running"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *SavedIfChanged) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("savedifchanged").
		For(&appv1.Widget{}).
		Complete(r)
}

func syncFinalizer(obj client.Object) bool {
	if obj.GetDeletionTimestamp() != nil {
		return controllerutil.RemoveFinalizer(obj, finalizer)
	}
	return controllerutil.AddFinalizer(obj, finalizer)
}

// Quiet: SavedByDefer saves both halves on the way out.
type SavedByDefer struct{ client.Client }

func (r *SavedByDefer) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patch := client.MergeFrom(w.DeepCopy())
	defer func() {
		err = errors.Join(err, r.Status().Patch(ctx, w.DeepCopy(), patch), r.Patch(ctx, w, patch))
	}()
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, nil
	}
	controllerutil.AddFinalizer(w, finalizer)
	w.Status.Phase = "Running"
	return ctrl.Result{}, nil
}

func (r *SavedByDefer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("savedbydefer").
		For(&appv1.Widget{}).
		Complete(r)
}

// Quiet: the finalizer is on a new object, and Create saves it.
func CreateProtected(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	controllerutil.AddFinalizer(g, finalizer)
	return c.Create(ctx, g)
}

// Quiet: CreateOrUpdate saves what its mutate function changes.
func ProtectInMutateFunction(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, g, func() error {
		controllerutil.AddFinalizer(g, finalizer)
		return nil
	})
	return err
}

// Quiet: the change is saved as the body of a raw patch.
func ReleaseByRawPatch(ctx context.Context, cs versioned.Interface, key client.ObjectKey) error {
	widgets := cs.AppsV1().Widgets(key.Namespace)
	w, err := widgets.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(w, finalizer)
	body, err := json.Marshal(map[string]any{"metadata": map[string]any{"finalizers": w.Finalizers}})
	if err != nil {
		return err
	}
	_, err = widgets.Patch(ctx, w.Name, types.MergePatchType, body, metav1.PatchOptions{})
	return err
}

// Quiet: the object is the caller's, as in a defaulting webhook, and so is the write.
func Default(_ context.Context, w *appv1.Widget) error {
	controllerutil.AddFinalizer(w, finalizer)
	return nil
}

// Quiet: the object goes to a function that cannot be resolved, which may save it.
func ProtectWith(ctx context.Context, c client.Client, key client.ObjectKey, save func(context.Context, client.Object) error) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.AddFinalizer(w, finalizer)
	return save(ctx, w)
}

// Batch keeps objects to be saved later.
type Batch struct{ pending []*appv1.Widget }

// Quiet: the object is kept for other code to save.
func (b *Batch) Protect(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	controllerutil.AddFinalizer(w, finalizer)
	b.pending = append(b.pending, w)
	return nil
}
