package main

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type sound struct{ kube client.Client }

func (r *sound) Connect(context.Context, resource.Managed) (managed.ExternalClient, error) {
	return &soundClient{kube: r.kube}, nil
}

type soundClient struct {
	managed.NopClient
	kube client.Client
}

func (r *soundClient) Observe(ctx context.Context, mg resource.Managed) (managed.ExternalObservation, error) {
	// The managed reconciler polls, and gives each run a deadline.
	if err := r.kube.Get(ctx, client.ObjectKeyFromObject(mg), &corev1.ServiceAccount{}); err != nil {
		return managed.ExternalObservation{}, client.IgnoreNotFound(err)
	}
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		return r.kube.Get(ctx, client.ObjectKeyFromObject(mg), &corev1.Service{}) == nil, nil
	})
	return managed.ExternalObservation{ResourceExists: true, ResourceUpToDate: true}, err
}
