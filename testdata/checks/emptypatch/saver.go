package emptypatch

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// saver sends both halves of what has changed since it was made.
type saver struct {
	client client.Client
	before client.Object
}

func newSaver(c client.Client, obj client.Object) *saver {
	return &saver{client: c, before: obj.DeepCopyObject().(client.Object)}
}

func (s *saver) save(ctx context.Context, obj client.Object) error {
	patch := client.MergeFrom(s.before)
	if err := s.client.Patch(ctx, obj.DeepCopyObject().(client.Object), patch); err != nil {
		return err
	}
	return s.client.Status().Patch(ctx, obj.DeepCopyObject().(client.Object), patch) // want "Status.Ready"
}

// SaverAfterEdit makes its saver once the status has changed.
func SaverAfterEdit(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Ready = true
	s := newSaver(c, w)
	defer func() { err = errors.Join(err, s.save(ctx, w)) }()
	w.Status.Phase = "Running"
	return nil
}

// Quiet: the saver comes first.
func SaverBeforeEdit(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	s := newSaver(c, w)
	defer func() { err = errors.Join(err, s.save(ctx, w)) }()
	w.Status.Phase = "Running"
	return nil
}

// TakenFromBase copies a value from the very object that it patches against.
func TakenFromBase(ctx context.Context, c client.Client, worked *appv1.Widget) error {
	live := &appv1.Widget{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(worked), live); err != nil {
		return err
	}
	live.Status.Message = worked.Status.Message
	return c.Status().Patch(ctx, live, client.MergeFrom(worked)) // want "Status.Message is taken from"
}

// Quiet: a value of the existing object is put into the desired one, to leave it as it is.
func KeptFromBase(ctx context.Context, c client.Client, desired *corev1.Service) error {
	existing := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), existing); err != nil {
		return err
	}
	desired.Spec.ClusterIP = existing.Spec.ClusterIP
	return c.Patch(ctx, desired, client.MergeFrom(existing))
}
