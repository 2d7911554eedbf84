package nilfield

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Tested tests first.
func Tested(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if obj.Status.LastOperation == nil {
		return nil
	}
	obj.Status.Message = message(obj)
	return c.Status().Update(ctx, obj)
}

func message(w *v1.Widget) string { return w.Status.LastOperation.State }

func hasRun(w *v1.Widget) bool { return w.Status.LastOperation != nil }

// TestedInHelper asks a helper.
func TestedInHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if hasRun(obj) {
		obj.Status.Message = obj.Status.LastOperation.State
	}
	return c.Status().Update(ctx, obj)
}

// BesideAnother tests a field that may go with the pointer.
func BesideAnother(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if obj.Status.Phase == "Done" {
		obj.Status.Message = obj.Status.LastOperation.State
	}
	return c.Status().Update(ctx, obj)
}

// NilSafe calls a method that accepts nil.
func NilSafe(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Status.Ready = !obj.Status.LastSyncTime.IsZero()
	return c.Status().Update(ctx, obj)
}

// ServerDefault uses a field that the server fills in.
func ServerDefault(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	*obj.Spec.Replicas++
	return c.Update(ctx, obj)
}

// HasReplicas allows for a Deployment that was never stored.
func HasReplicas(d *appsv1.Deployment) bool { return d.Spec.Replicas != nil }

// NeverTested uses a field that the program nowhere takes for optional.
func NeverTested(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.Pod{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	*obj.Spec.ActiveDeadlineSeconds /= 2
	return c.Update(ctx, obj)
}

// Defaulted uses a field that Default fills in.
func Defaulted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.Pod{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Spec.Affinity.NodeAffinity = nil
	return c.Update(ctx, obj)
}

// Default is the program's defaulter.
func Default(pod *corev1.Pod) {
	if pod.Spec.Affinity == nil {
		pod.Spec.Affinity = &corev1.Affinity{}
	}
}

// Validated uses a field that Validate requires.
func Validated(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.Pod{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Spec.DNSConfig.Searches = nil
	return c.Update(ctx, obj)
}

// Validate is the program's validation.
func Validate(pod *corev1.Pod) error {
	if pod.Spec.DNSConfig == nil {
		return errors.New("dnsConfig is required")
	}
	return nil
}

// Local builds the object itself.
func Local() string {
	w := &v1.Widget{Status: v1.WidgetStatus{LastOperation: &v1.Operation{}}}
	return message(w)
}

// Place tells the members of a union apart.
func Place(volume *corev1.PersistentVolume) string {
	switch {
	case volume.Spec.NFS != nil:
		return "NFS"
	case volume.Spec.CSI != nil:
		return "CSI"
	}
	return ""
}

// Member is called only for one of them.
func Member(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.PersistentVolume{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Spec.CSI.ReadOnly = true
	return c.Update(ctx, obj)
}

// Own reads what NewClaim has made.
func Own(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.PersistentVolumeClaim{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Spec.Selector.MatchLabels = nil
	return c.Update(ctx, obj)
}

// NewClaim makes the program's claims.
func NewClaim(selector *metav1.LabelSelector) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{Spec: corev1.PersistentVolumeClaimSpec{Selector: selector}}
}

// Selects allows for the claims of others.
func Selects(claim *corev1.PersistentVolumeClaim) bool { return claim.Spec.Selector != nil }

// Admitted reads a Pod that ValidateCreate has not failed on.
func Admitted(ctx context.Context, c client.Client, key client.ObjectKey) (string, error) {
	obj := &corev1.Pod{}
	if err := c.Get(ctx, key, obj); err != nil {
		return "", err
	}
	return *obj.Spec.RuntimeClassName, nil
}

// HasRuntime allows for Pods that were never admitted.
func HasRuntime(pod *corev1.Pod) bool { return pod.Spec.RuntimeClassName != nil }
