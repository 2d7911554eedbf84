package maskedconflict

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// InCreateOrUpdate hides the conflict of the Update that CreateOrUpdate makes.
func InCreateOrUpdate(ctx context.Context, c client.Client, g *appv1.Gadget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if _, err := controllerutil.CreateOrUpdate(ctx, c, g, func() error { g.Spec.Size++; return nil }); err != nil {
			return errors.New(err.Error()) // want "Gadget"
		}
		return nil
	})
}

func grow(ctx context.Context, c client.Client, key client.ObjectKey) error {
	g := &appv1.Gadget{}
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	g.Spec.Size++
	if err := c.Update(ctx, g); err != nil {
		return errors.New("growing: " + err.Error()) // want "Gadget"
	}
	return nil
}

// InPoll tests for a conflict that its helper has hidden.
func InPoll(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return wait.ExponentialBackoff(retry.DefaultBackoff, func() (bool, error) {
		err := grow(ctx, c, key)
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return true, err
	})
}

// Quiet: a function that is not known may keep the cause.
func UnknownWrapper(ctx context.Context, c client.Client, key client.ObjectKey, wrap func(error) error) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		g := &appv1.Gadget{}
		if err := c.Get(ctx, key, g); err != nil {
			return err
		}
		g.Spec.Size++
		return wrap(c.Update(ctx, g))
	})
}
