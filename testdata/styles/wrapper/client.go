package main

import (
	"context"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// logged adds a log line to two of a client's verbs.
type logged struct{ client.Client }

func (c logged) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	ctrl.LoggerFrom(ctx).Info("reading", "key", key)
	return c.Client.Get(ctx, key, obj, opts...)
}

func (c logged) Update(ctx context.Context, obj client.Object, opts ...client.UpdateOption) error {
	ctrl.LoggerFrom(ctx).Info("saving", "name", obj.GetName())
	return c.Client.Update(ctx, obj, opts...)
}

func chooseClient(mgr ctrl.Manager) client.Client {
	if os.Getenv("LOG_REQUESTS") != "" {
		return logged{mgr.GetClient()}
	}
	return mgr.GetClient()
}

// ensure has a case for StatefulSets, which no caller reaches.
func ensure(ctx context.Context, c client.Client, wanted client.Object) error {
	switch wanted := wanted.(type) {
	case *corev1.Service:
		if err := c.Create(ctx, wanted); !apierrors.IsAlreadyExists(err) {
			return err
		}
	case *appsv1.StatefulSet:
		return c.Update(ctx, wanted)
	}
	return nil
}
