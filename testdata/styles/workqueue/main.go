// Command workqueue has controllers that are built from informers and work queues alone.
package main

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func main() {
	ctx := context.Background()
	config, err := rest.InClusterConfig()
	utilruntime.Must(err)
	kube := kubernetes.NewForConfigOrDie(config)
	shared := informers.NewSharedInformerFactory(kube, 0)
	deployments, secrets := shared.Apps().V1().Deployments(), shared.Core().V1().Secrets()

	s := &sound{kube, deployments.Lister(), secrets.Lister(), nil}
	s.worker = newWorker(s.sync)
	s.worker.watch(deployments.Informer())

	f := &faulty{kube, deployments.Lister(), secrets.Lister()}
	other := newWorker(f.sync)
	other.watch(deployments.Informer())

	c := &careless{kube, deployments.Lister()}
	serve(ctx, deployments.Informer(), c.retries)
	serve(ctx, deployments.Informer(), c.edits)
	serve(ctx, deployments.Informer(), c.compares)
	serve(ctx, deployments.Informer(), c.creates)
	serve(ctx, deployments.Informer(), c.finalizes)

	managed := informers.NewSharedInformerFactoryWithOptions(kube, 0, informers.WithNamespace("example"),
		informers.WithTweakListOptions(func(o *metav1.ListOptions) { o.LabelSelector = "example.com/managed=true" }))
	managed.Core().V1().ConfigMaps().Informer()
	managed.Start(ctx.Done())

	l := newLabeller(kube, shared)
	o := newOldStyle(kube)

	shared.Start(ctx.Done())
	shared.WaitForCacheSync(ctx.Done())
	go s.worker.run(ctx)
	go other.run(ctx)
	go wait.UntilWithContext(ctx, l.work, time.Second)
	go o.run(ctx)
	<-ctx.Done()
}
