// Package carried writes to maps that have come some way from the read.
package carried

import (
	"context"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// FromSpec labels a Service with the options of a Widget, which may have none.
func FromSpec(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: w.Spec.Options}}
	service.Labels["tier"] = "web" // want "the Widget's Spec.Options is nil"
	return c.Create(ctx, service)
}

// FromSpecIfAny has looked at the original.
func FromSpecIfAny(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: w.Spec.Options}}
	if len(w.Spec.Options) > 0 {
		service.Labels["tier"] = "web"
	}
	return c.Create(ctx, service)
}

// Cloned has a clone, which is nil if the original is.
func Cloned(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	labels := maps.Clone(w.Labels)
	labels["tier"] = "web" // want "Widget's Labels"
	return c.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: labels}})
}

// Replaced makes a map, and then may take another.
func Replaced(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	labels := map[string]string{}
	if w.Spec.Paused {
		labels = w.Spec.Options
	}
	labels["tier"] = "web" // want "Widget's Spec.Options"
	return c.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: labels}})
}

// ReplacedIfAny takes the other only if there is one.
func ReplacedIfAny(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	labels := map[string]string{}
	if w.Spec.Options != nil {
		labels = w.Spec.Options
	}
	labels["tier"] = "web"
	return c.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: labels}})
}

type scope struct{ widget *v1.Widget }

func newScope(w *v1.Widget) *scope { return &scope{widget: w} }

func (s *scope) mark() {
	s.widget.Annotations["seen"] = "true" // want "Widget's Annotations"
}

func (s *scope) prepare() {
	if s.widget.Labels == nil {
		s.widget.Labels = map[string]string{}
	}
}

func (s *scope) label() { s.widget.Labels["tier"] = "web" }

// InScope keeps the object in a struct.
func InScope(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	newScope(w).mark()
	return c.Update(ctx, w)
}

// InPreparedScope makes the map through the struct.
func InPreparedScope(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	s := newScope(w)
	s.prepare()
	s.label()
	return c.Update(ctx, w)
}

func change(ctx context.Context, c client.Client, w *v1.Widget, edit func(*v1.Widget)) error {
	edit(w)
	return c.Update(ctx, w)
}

// InCallback writes in a function that it passes.
func InCallback(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	return change(ctx, c, w, func(w *v1.Widget) {
		w.Labels["tier"] = "web" // want "Widget's Labels"
	})
}

// InPreparedCallback uses the same helper, but has made the map.
func InPreparedCallback(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	metav1.SetMetaDataLabel(&w.ObjectMeta, "zone", "a")
	return change(ctx, c, w, func(w *v1.Widget) { w.Labels["tier"] = "web" })
}

func isDone(w *v1.Widget) bool { return w.Annotations != nil && w.Annotations["done"] == "true" }

// NotYetDone goes on just when the helper may have found no map.
func NotYetDone(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if isDone(w) {
		return nil
	}
	w.Annotations["done"] = "true" // want "Widget's Annotations"
	return c.Update(ctx, w)
}

// Done goes on when it has found an entry.
func Done(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if !isDone(w) {
		return nil
	}
	w.Annotations["done"] = "twice"
	return c.Update(ctx, w)
}

// Found has seen an entry in a loop.
func Found(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	found := false
	for name := range w.Labels {
		found = found || strings.HasPrefix(name, "old-")
	}
	if found {
		w.Labels["migrated"] = "true"
	}
	return c.Update(ctx, w)
}

// TakesInput is for objects that have another entry.
func TakesInput(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	address := strings.ToLower(w.Annotations["address"])
	w.Annotations["host"] = address
	return c.Update(ctx, w)
}

// Template builds a part of an object without the map.
func Template(checksum string) corev1.PodTemplateSpec {
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{}}}
	template.Annotations["checksum"] = checksum // want "built without Annotations"
	return template
}

// NewSecret makes the program's Secrets.
func NewSecret() *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"made": "here"}},
		StringData: map[string]string{"token": "t"},
	}
}

// WriteOnly writes to a map that the server never gives back.
func WriteOnly(ctx context.Context, c client.Client, key client.ObjectKey) error {
	secret := &corev1.Secret{}
	if err := c.Get(ctx, key, secret); err != nil {
		return err
	}
	secret.Labels["rotated"] = "true"
	secret.StringData["token"] = "u" // want "Secret's StringData"
	return c.Update(ctx, secret)
}

// NamedByUser reads a Secret that NewSecret has not made.
func NamedByUser(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	secret := &corev1.Secret{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, secret); err != nil {
		return err
	}
	secret.Labels["used"] = "true" // want "Secret's Labels"
	return c.Update(ctx, secret)
}
