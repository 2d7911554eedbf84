// Package lostwrite holds changes that never reach the API server, and look-alikes that do.
package lostwrite

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
	"example.com/fixtures/lostwrite/store"
)

// StatusByUpdate sends a status change to the main resource.
func StatusByUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Phase = "Ready"
	return c.Update(ctx, w) // want "Widget"
}

// StatusByPatch changes the status in another package and sends it with the plain Patch.
func StatusByPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := w.DeepCopy()
	store.MarkPending(&w.Status)
	return c.Patch(ctx, w, client.MergeFrom(base)) // want "Widget"
}

// ConditionByUpdate changes the status through the library's condition helper.
func ConditionByUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Deployed"})
	return c.Update(ctx, w) // want "Widget"
}

// SpecAndStatusByUpdate saves one half of its change.
func SpecAndStatusByUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Paused = true
	w.Status.Phase = "Paused"
	return c.Update(ctx, w) // want "Widget"
}

// BuiltInStatusByUpdate does it to a built-in kind, which has the subresource too.
func BuiltInStatusByUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var pod corev1.Pod
	if err := c.Get(ctx, key, &pod); err != nil {
		return err
	}
	pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: "example.com/registered", Status: corev1.ConditionTrue})
	return c.Update(ctx, &pod) // want "Pod"
}

// StatusByClientset uses a generated clientset's Update for the status.
func StatusByClientset(ctx context.Context, cs versioned.Interface, key client.ObjectKey) error {
	widgets := cs.AppsV1().Widgets(key.Namespace)
	w, err := widgets.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Status.Ready = true
	_, err = widgets.Update(ctx, w, metav1.UpdateOptions{}) // want "Widget"
	return err
}

// StatusThroughInterface reaches the Update through an interface of another package.
func StatusThroughInterface(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var saver store.Saver = store.Objects{Client: c}
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Message = "deployed"
	return saver.Save(ctx, w)
}

// StatusInMutateFunction sets the status for CreateOrUpdate, which only calls Update.
func StatusInMutateFunction(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, g, func() error { // want "Gadget"
		g.Status.Endpoint = key.Name + ":8080"
		return nil
	})
	return err
}

// Quiet: the status goes to the subresource.
func StatusByStatusUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	store.MarkPending(&w.Status)
	return store.SaveStatus(ctx, c, w)
}

// Quiet: SubResource("status") is Status() by another name.
func StatusBySubResource(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	return c.SubResource("status").Update(ctx, w)
}

// Quiet: a Note has no status subresource, so Update saves its status.
func StatusWithoutSubresource(ctx context.Context, c client.Client, key client.ObjectKey) error {
	note := &appv1.Note{}
	if err := c.Get(ctx, key, note); err != nil {
		return err
	}
	note.Status.Seen = true
	return c.Update(ctx, note)
}

// Quiet: CreateOrPatch sends the status to the subresource by itself.
func StatusInCreateOrPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	_, err := controllerutil.CreateOrPatch(ctx, c, g, func() error {
		g.Status.Endpoint = key.Name + ":8080"
		return nil
	})
	return err
}

// Quiet: each branch uses the write that fits its change.
func EitherHalf(ctx context.Context, c client.Client, key client.ObjectKey, pause bool) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if pause {
		w.Spec.Paused = true
		return store.SaveObject(ctx, c, w)
	}
	w.Status.Phase = "Running"
	return c.Status().Update(ctx, w)
}

// Quiet: the status that changed belongs to another object of the same kind.
func TwoObjects(ctx context.Context, c client.Client, key, otherKey client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	other := &appv1.Widget{}
	if err := c.Get(ctx, otherKey, other); err != nil {
		return err
	}
	w.Status.Phase = "Replaced"
	other.Spec.Replicas = w.Spec.Replicas
	if err := c.Update(ctx, other); err != nil {
		return err
	}
	return c.Status().Update(ctx, w)
}

// Quiet: a clientset leaves its argument alone, and the later write saves the status.
func ClientsetSavesBoth(ctx context.Context, cs versioned.Interface, key client.ObjectKey) error {
	widgets := cs.AppsV1().Widgets(key.Namespace)
	w, err := widgets.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	w.Spec.Paused = true
	w.Status.Phase = "Paused"
	saved, err := widgets.Update(ctx, w, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	w.ResourceVersion = saved.ResourceVersion
	_, err = widgets.UpdateStatus(ctx, w, metav1.UpdateOptions{})
	return err
}

// Quiet: the live status is carried over so that the objects compare equal, not to change it.
func CarriesStatusOver(ctx context.Context, c client.Client, desired *appsv1.Deployment) error {
	live := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); err != nil {
		return err
	}
	desired.ObjectMeta = live.ObjectMeta
	desired.Status = live.Status
	if equality.Semantic.DeepEqual(desired, live) {
		return nil
	}
	return c.Update(ctx, desired)
}

// StatusThenWork makes a write for the status alone. What happens afterwards does not make up for it.
func StatusThenWork(ctx context.Context, c client.Client, w *appv1.Widget, work func(*appv1.Widget) error) error {
	w.Status.Phase = "Working"
	if err := c.Update(ctx, w); err != nil { // want "Widget"
		return err
	}
	return work(w)
}

// Quiet: the object goes with its last finalizer, and its status with it.
func StatusOfDeparting(ctx context.Context, c client.Client, w *appv1.Widget) error {
	store.MarkPending(&w.Status)
	controllerutil.RemoveFinalizer(w, finalizer)
	return c.Update(ctx, w)
}

// Quiet: only the pass that adds the finalizer drops the status, and the next one saves it.
func SavedNextPass(ctx context.Context, c client.Client, w *appv1.Widget) error {
	w.Status.ObservedGeneration = w.Generation
	if controllerutil.AddFinalizer(w, finalizer) {
		return c.Update(ctx, w)
	}
	return c.Status().Update(ctx, w)
}

// Quiet: the status is saved through another variable, which this one only mirrors.
func MirrorsSavedStatus(ctx context.Context, c client.Client, w *appv1.Widget) error {
	latest := &appv1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), latest); err != nil {
		return err
	}
	latest.Status.Ready = true
	if err := c.Status().Update(ctx, latest); err != nil {
		return err
	}
	w.ResourceVersion, w.Status.Ready = latest.ResourceVersion, true
	w.Spec.Paused = false
	return c.Update(ctx, w)
}
