package main

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// oldStyle has an informer without a factory, keys of any type, and its bookkeeping in a function literal.
type oldStyle struct {
	kube     kubernetes.Interface
	queue    workqueue.RateLimitingInterface
	pods     cache.Indexer
	informer cache.Controller
}

func newOldStyle(kube kubernetes.Interface) *oldStyle {
	o := &oldStyle{kube: kube, queue: workqueue.NewRateLimitingQueue(workqueue.DefaultControllerRateLimiter())}
	source := cache.NewFilteredListWatchFromClient(kube.CoreV1().RESTClient(), "pods", "", func(*metav1.ListOptions) {})
	o.pods, o.informer = cache.NewIndexerInformer(source, &corev1.Pod{}, 30*time.Second, cache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool { _, isPod := obj.(*corev1.Pod); return isPod },
		Handler:    cache.ResourceEventHandlerFuncs{UpdateFunc: func(_, obj any) { o.enqueue(obj) }},
	}, cache.Indexers{})
	return o
}

func (o *oldStyle) enqueue(obj any) {
	if key, err := cache.MetaNamespaceKeyFunc(obj); err == nil {
		o.queue.Add(key)
	}
}

func (o *oldStyle) run(ctx context.Context) {
	go o.informer.Run(ctx.Done())
	for {
		item, closed := o.queue.Get()
		if closed {
			return
		}
		utilruntime.HandleError(func(item any) error {
			defer o.queue.Done(item)
			if err := o.sync(ctx, item.(string)); err != nil {
				o.queue.AddRateLimited(item)
				return err
			}
			o.queue.Forget(item)
			return nil
		}(item))
	}
}

func (o *oldStyle) sync(ctx context.Context, key string) error {
	obj, exists, err := o.pods.GetByKey(key)
	if err != nil || !exists {
		return err
	}
	if pod := obj.(*corev1.Pod); pod.Status.Phase == corev1.PodFailed {
		return o.kube.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, metav1.DeleteOptions{})
	}
	return nil
}
