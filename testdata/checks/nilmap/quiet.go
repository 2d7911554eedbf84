package nilmap

import (
	"context"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
