// Package steps holds the parts of a reconcile that the other droppedrequeue fixtures share.
package steps

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Secret asks for a delay beside an error, and its caller passes both on.
func Secret(ctx context.Context, c client.Reader, key client.ObjectKey, delay time.Duration) (*corev1.Secret, ctrl.Result, error) {
	secret := &corev1.Secret{}
	err := c.Get(ctx, key, secret)
	if apierrors.IsNotFound(err) {
		return nil, ctrl.Result{RequeueAfter: delay}, fmt.Errorf("secret %s is missing", key) // want "."
	}
	return secret, ctrl.Result{}, err
}

// AwaitGadget asks for a delay until the Gadget is ready.
func AwaitGadget(ctx context.Context, c client.Reader, key client.ObjectKey) (ctrl.Result, error) {
	g := &appv1.Gadget{}
	if err := c.Get(ctx, key, g); err != nil {
		return ctrl.Result{}, err
	}
	if !g.Status.Ready {
		return ctrl.Result{RequeueAfter: 10 * time.Second}, nil
	}
	return ctrl.Result{}, nil
}

// Announce has the signature of a step, but never asks for a requeue.
func Announce(ctx context.Context, c client.Client, w *appv1.Widget) (ctrl.Result, error) {
	note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(c.Create(ctx, note))
}

// Step is one part of a reconcile.
type Step interface {
	Run(ctx context.Context, w *appv1.Widget) (ctrl.Result, error)
}

// Gadget is AwaitGadget as a Step.
type Gadget struct{ Client client.Client }

func (s Gadget) Run(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	return AwaitGadget(ctx, s.Client, client.ObjectKeyFromObject(w))
}
