package lostwrite

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	applisters "example.com/fixtures/generated/listers/apps/v1"
)

// scope holds the object of one reconcile.
type scope struct {
	client client.Client
	widget *appv1.Widget
}

func (s *scope) markReady() { s.widget.Status.Ready = true }

func (s *scope) close(ctx context.Context) error {
	return s.client.Update(ctx, s.widget) // want "Status.Ready"
}

// InStruct changes and writes an object that a struct holds.
func InStruct(ctx context.Context, c client.Client, w *appv1.Widget) error {
	s := &scope{client: c, widget: w}
	s.markReady()
	return s.close(ctx)
}

func markDeployed(w *appv1.Widget) { w.Status.Message = "deployed" }

// ThroughVariable makes the change in a function from a table.
func ThroughVariable(ctx context.Context, c client.Client, w *appv1.Widget) error {
	for _, step := range []func(*appv1.Widget){markDeployed} {
		step(w)
	}
	return c.Update(ctx, w) // want "Status.Message"
}

// CarriedOntoFresh gives a fresh object the status of another, and nothing else.
func CarriedOntoFresh(ctx context.Context, c client.Client, w *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &appv1.Widget{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(w), latest); err != nil {
			return err
		}
		latest.Status = w.Status
		return c.Update(ctx, latest) // want "Status"
	})
}

// SavedOnFailureOnly uses the right write on one path, and on the other one that has nothing to save.
func SavedOnFailureOnly(ctx context.Context, c client.Client, key client.ObjectKey, failure error) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.ObservedGeneration = w.Generation
	if failure != nil {
		return c.Status().Update(ctx, w)
	}
	return c.Update(ctx, w) // want "Status.ObservedGeneration"
}

func scaleDown(w *appv1.Widget) { w.Spec.Replicas = 0 }

// SpecInHelper changes the spec in a helper, and writes the status.
func SpecInHelper(ctx context.Context, c client.Client, w *appv1.Widget) error {
	scaleDown(w)
	w.Status.Phase = "Stopped"
	return c.Status().Update(ctx, w) // want "Spec.Replicas"
}

// WipedByCreate sets the status of a new object, which the reply to Create clears.
func WipedByCreate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	g.Status.Phase = "New"
	if err := c.Create(ctx, g); err != nil { // want "the reply to Create"
		return err
	}
	return c.Status().Update(ctx, g)
}

func desiredGadget(key client.ObjectKey, size int32) *appv1.Gadget {
	return &appv1.Gadget{
		ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name},
		Spec:       appv1.GadgetSpec{Size: size},
	}
}

// BuiltAndReadOver reads the existing object into what a builder has made.
func BuiltAndReadOver(ctx context.Context, c client.Client, key client.ObjectKey, size int32) error {
	g := desiredGadget(key, size)
	if err := c.Get(ctx, key, g); err != nil { // want "desired Spec"
		return err
	}
	return c.Update(ctx, g)
}

func fetch(ctx context.Context, c client.Client, key client.ObjectKey) (*appv1.Widget, error) {
	w := &appv1.Widget{}
	return w, c.Get(ctx, key, w)
}

// UnsavedBesidePatch patches another object, and never the one that has the finalizer.
func UnsavedBesidePatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w, err := fetch(ctx, c, key)
	if err != nil {
		return err
	}
	controllerutil.AddFinalizer(w, finalizer) // want "Widget's Finalizers is never saved"
	return labelSettings(ctx, c, w)
}

func labelSettings(ctx context.Context, c client.Client, w *appv1.Widget) error {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Spec.ConfigMapName}}
	body := fmt.Appendf(nil, `{"metadata":{"labels":{"widget":%q}}}`, w.Name)
	return c.Patch(ctx, settings, client.RawPatch(types.MergePatchType, body))
}

// UnsavedInList releases each item in memory only.
func UnsavedInList(ctx context.Context, c client.Client) error {
	var list appv1.WidgetList
	if err := c.List(ctx, &list); err != nil {
		return err
	}
	for _, w := range list.Items {
		controllerutil.RemoveFinalizer(&w, finalizer) // want "never saved"
	}
	return nil
}

// UnsavedFromLister changes a copy of a lister's object.
func UnsavedFromLister(widgets applisters.WidgetLister, key client.ObjectKey) error {
	cached, err := widgets.Widgets(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	w := cached.DeepCopy()
	w.Finalizers = append(w.Finalizers, finalizer) // want "never saved"
	return nil
}

// Quiet: the status is read by the code that follows, and may be meant for it alone.
func StatusAsScratch(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Status.Replicas = 2 * w.Spec.Replicas
	w.Spec.Paused = w.Status.Replicas > 100
	return c.Update(ctx, w)
}

// Quiet: the status is put aside for the Update, which has nothing else on this path.
func AlwaysBothHalves(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	status := w.Status
	if err := c.Update(ctx, w); err != nil {
		return err
	}
	w.Status = status
	return c.Status().Update(ctx, w)
}

// Quiet: the constructor's labels are for whoever creates the object, however it comes by them.
func NamedByConstructor(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := newGadget(key)
	g.Labels["tier"] = "gold"
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	g.Spec.Size++
	return c.Update(ctx, g)
}

// Quiet: of an unstructured object only the metadata is followed.
func UnstructuredStatus(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	if err := unstructured.SetNestedField(u.Object, "Ready", "status", "phase"); err != nil {
		return err
	}
	return c.Update(ctx, u)
}
