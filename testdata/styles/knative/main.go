// Command knative has reconcilers that Knative's generated code runs.
package main

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/cache"
	kubeclient "knative.dev/pkg/client/injection/kube/client"
	deploymentinformer "knative.dev/pkg/client/injection/kube/informers/apps/v1/deployment"
	secretinformer "knative.dev/pkg/client/injection/kube/informers/core/v1/secret"
	deploymentreconciler "knative.dev/pkg/client/injection/kube/reconciler/apps/v1/deployment"
	"knative.dev/pkg/configmap"
	"knative.dev/pkg/controller"
	"knative.dev/pkg/injection/sharedmain"
)

func main() { sharedmain.Main("example", newSound, newFaulty) }

func newSound(ctx context.Context, _ configmap.Watcher) *controller.Impl {
	impl := deploymentreconciler.NewImpl(ctx, &sound{kubeclient.Get(ctx), secretinformer.Get(ctx).Lister()})
	deploymentinformer.Get(ctx).Informer().AddEventHandler(controller.HandleAll(impl.Enqueue))
	secretinformer.Get(ctx).Informer().AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: controller.FilterControllerGK(schema.GroupKind{Group: "apps", Kind: "Deployment"}),
		Handler:    controller.HandleAll(impl.EnqueueControllerOf),
	})
	return impl
}

func newFaulty(ctx context.Context, _ configmap.Watcher) *controller.Impl {
	impl := deploymentreconciler.NewImpl(ctx, &faulty{kubeclient.Get(ctx), secretinformer.Get(ctx).Lister()})
	deploymentinformer.Get(ctx).Informer().AddEventHandler(controller.HandleAll(impl.Enqueue))
	return impl
}
