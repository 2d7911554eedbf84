package emptypatch

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// ComparedWithItself never comes to its patch, since the base is the object.
func ComparedWithItself(ctx context.Context, c client.Client, w *appv1.Widget) error {
	stored := w
	w.Status.Ready = true
	if equality.Semantic.DeepEqual(stored.Status, w.Status) {
		return nil
	}
	return c.Status().Patch(ctx, w, client.MergeFrom(stored)) // want "itself"
}

// ThroughGetter changes the object's own map before it takes the copy.
func ThroughGetter(ctx context.Context, c client.Client, w *appv1.Widget) error {
	annotations := w.GetAnnotations()
	delete(annotations, "example.com/restart")
	base := w.DeepCopy()
	w.SetAnnotations(annotations)
	return c.Patch(ctx, w, client.MergeFrom(base)) // want "copied after"
}

type loaded struct{ widget, original *appv1.Widget }

func (l *loaded) load(ctx context.Context, c client.Client, key client.ObjectKey) error {
	l.widget = &appv1.Widget{}
	l.original = l.widget
	return c.Get(ctx, key, l.widget)
}

// LoadedTwice keeps one object in both fields of a struct.
func LoadedTwice(ctx context.Context, c client.Client, key client.ObjectKey) error {
	l := &loaded{}
	if err := l.load(ctx, c, key); err != nil {
		return err
	}
	l.widget.Spec.Paused = true
	return c.Patch(ctx, l.widget, client.MergeFrom(l.original)) // want "itself"
}
