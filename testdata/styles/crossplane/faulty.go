package main

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type faulty struct{ kube client.Client }

func (r *faulty) Connect(context.Context, resource.Managed) (managed.ExternalClient, error) {
	return &faultyClient{kube: r.kube}, nil
}

type faultyClient struct {
	managed.NopClient
	kube client.Client
}

func (r *faultyClient) Observe(ctx context.Context, mg resource.Managed) (managed.ExternalObservation, error) {
	d := &appsv1.Deployment{}
	if err := r.kube.Get(ctx, client.ObjectKeyFromObject(mg), d); err != nil {
		return managed.ExternalObservation{}, err
	}
	if err := wait.PollUntilContextCancel(context.Background(), time.Second, true, func(ctx context.Context) (bool, error) { // want "unboundedwait:"
		return r.kube.Get(ctx, client.ObjectKeyFromObject(mg), &corev1.Node{}) == nil, nil
	}); err != nil {
		return managed.ExternalObservation{}, err
	}
	d.Status.Replicas = 1
	return managed.ExternalObservation{ResourceExists: true}, r.kube.Update(ctx, d) // want "lostwrite:"
}
