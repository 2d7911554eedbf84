package lostwrite

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// SpecByStatusUpdate sends a spec change to the status subresource.
func SpecByStatusUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Spec.Replicas = 0
	return c.Status().Update(ctx, w) // want "Widget"
}

// BuiltInSpecByStatusUpdate does it to a built-in kind, which drops the spec as well.
func BuiltInSpecByStatusUpdate(ctx context.Context, cs kubernetes.Interface, name string) error {
	node, err := cs.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	node.Spec.Unschedulable = true
	_, err = cs.CoreV1().Nodes().UpdateStatus(ctx, node, metav1.UpdateOptions{}) // want "Node"
	return err
}

// AnnotationByStatusPatch sends a custom resource's annotation along with its status.
func AnnotationByStatusPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	base := w.DeepCopy()
	metav1.SetMetaDataAnnotation(&w.ObjectMeta, "example.com/image", w.Spec.Image)
	w.Status.Phase = "Deployed"
	return c.Status().Patch(ctx, w, client.MergeFrom(base)) // want "Widget"
}

// LabelsByStatusUpdate changes the metadata through a setter.
func LabelsByStatusUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.SetLabels(map[string]string{"example.com/tier": "gold"})
	return c.Status().Update(ctx, w) // want "Widget"
}

// Quiet: the status subresource of a built-in kind keeps annotations.
func BuiltInAnnotationByStatusUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	svc := &corev1.Service{}
	if err := c.Get(ctx, key, svc); err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&svc.ObjectMeta, "example.com/pool", "public")
	svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "192.0.2.1"}}
	return c.Status().Update(ctx, svc)
}

// Quiet: the resourceVersion is a precondition, not a change.
func StatusAtVersion(ctx context.Context, c client.Client, key client.ObjectKey, version string) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.ResourceVersion = version
	w.ManagedFields = nil
	w.Status.Ready = true
	return c.Status().Update(ctx, w)
}

// Quiet: the default is filled in for this pass only, and has been used by the time of the write.
func DefaultsInMemory(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if w.Spec.Replicas == 0 {
		w.Spec.Replicas = 1
	}
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Spec: appv1.GadgetSpec{Size: w.Spec.Replicas}}
	if err := client.IgnoreAlreadyExists(c.Create(ctx, g)); err != nil {
		return err
	}
	w.Status.Phase = "Deployed"
	return c.Status().Update(ctx, w)
}

// Quiet: a helper adjusts the spec for this pass only.
func ClampedInMemory(ctx context.Context, c client.Client, w *appv1.Widget) error {
	clamp(w)
	w.Status.Phase = "Deployed"
	return c.Status().Update(ctx, w)
}

func clamp(w *appv1.Widget) {
	if w.Spec.Replicas > 9 {
		w.Spec.Replicas = 9
	}
}

// Quiet: StatusWithoutSpec leaves the spec out of what it sends.
func StatusWithoutSpec(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	bare := w.DeepCopy()
	bare.Spec = appv1.WidgetSpec{}
	bare.Status.Phase = "Ready"
	return c.Status().Update(ctx, bare)
}
