package nilmap

import (
	"context"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Made makes the map.
func Made(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if obj.Labels == nil {
		obj.Labels = map[string]string{}
	}
	obj.Labels["tier"] = "web"
	return c.Update(ctx, obj)
}

// MadeInHelper has a helper make the map.
func MadeInHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	ensureLabels(obj)
	obj.Labels["tier"] = "web"
	return c.Update(ctx, obj)
}

func ensureLabels(obj client.Object) {
	if len(obj.GetLabels()) == 0 {
		obj.SetLabels(map[string]string{})
	}
}

// MadeAside makes the map in a variable.
func MadeAside(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	labels := obj.GetLabels()
	if labels == nil {
		labels = map[string]string{}
	}
	labels["tier"] = "web"
	obj.SetLabels(labels)
	return c.Update(ctx, obj)
}

// EntrySeen has found an entry.
func EntrySeen(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if _, ok := obj.Labels["tier"]; ok {
		obj.Labels["tier"] = "web"
	}
	if obj.Annotations["state"] == "old" {
		obj.Annotations["state"] = "new"
	}
	return c.Update(ctx, obj)
}

// ByLibrary lets the library make the map.
func ByLibrary(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	metav1.SetMetaDataLabel(&obj.ObjectMeta, "tier", "web")
	obj.Labels["zone"] = "a"
	return c.Update(ctx, obj)
}

// AlwaysLabelled writes to a map that validation keeps from being empty.
func AlwaysLabelled(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.Deployment{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Spec.Template.Labels["tier"] = "web"
	return c.Update(ctx, obj)
}

// Selected finds its objects by a label.
func Selected(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var list v1.WidgetList
	if err := c.List(ctx, &list, client.MatchingLabels{"app": key.Name}); err != nil {
		return err
	}
	for i := range list.Items {
		list.Items[i].Labels["tier"] = "web"
		if err := c.Update(ctx, &list.Items[i]); err != nil {
			return err
		}
	}
	return nil
}

// Decoded hands the object to code that is not known.
func Decoded(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(obj.Spec.Image), obj); err != nil {
		return err
	}
	obj.Labels["tier"] = "web"
	return c.Update(ctx, obj)
}

// FromAnywhere is given an object of which nothing is known.
func FromAnywhere(obj *v1.Widget) { obj.Labels["tier"] = "web" }

// Own reads what NewAccount has made, with annotations.
func Own(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.ServiceAccount{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Annotations["seen"] = "true"
	return c.Update(ctx, obj)
}

// NewAccount makes the program's ServiceAccounts.
func NewAccount(name string) *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{"made": "here"}}}
}

// OwnPod reads a Pod that comes from Template.
func OwnPod(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &corev1.Pod{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Labels["role"] = "leader"
	return c.Update(ctx, obj)
}

// Template is that of the program's workloads.
func Template(labels map[string]string) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}}
}

// PerEntry writes to a copy once for each entry of the original.
func PerEntry(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	next := obj.DeepCopy()
	for name, value := range obj.Labels {
		next.Labels["old-"+name] = value
	}
	return c.Update(ctx, next)
}

// Content writes to the content of an unstructured object, which every read fills.
func Content(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &unstructured.Unstructured{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Object["spec"] = map[string]any{}
	return c.Update(ctx, obj)
}

// AsksHelper goes by a helper that has seen an entry.
func AsksHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if isManaged(obj) {
		obj.Labels["tier"] = "web"
	}
	return c.Update(ctx, obj)
}

func isManaged(obj client.Object) bool { return obj.GetLabels()["managed"] == "true" }

// OwnTemplate writes to the pod template of what NewDaemonSet has made.
func OwnTemplate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &appsv1.DaemonSet{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Spec.Template.Annotations["restarted"] = "true"
	return c.Update(ctx, obj)
}

// NewDaemonSet makes the program's DaemonSets.
func NewDaemonSet() *appsv1.DaemonSet {
	return &appsv1.DaemonSet{Spec: appsv1.DaemonSetSpec{Template: corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"made": "here"}},
	}}}
}
