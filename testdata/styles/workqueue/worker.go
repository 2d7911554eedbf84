package main

import (
	"context"
	"os"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// worker serves several controllers, each with a queue of its own.
type worker struct {
	queue workqueue.TypedRateLimitingInterface[cache.ObjectName]
	sync  func(context.Context, cache.ObjectName) error
}

func newWorker(sync func(context.Context, cache.ObjectName) error) *worker {
	var queue workqueue.TypedRateLimitingInterface[cache.ObjectName]
	if os.Getenv("RETRY_FAST") != "" {
		queue = workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedItemBasedRateLimiter[cache.ObjectName]())
	} else {
		queue = workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())
	}
	return &worker{queue, sync}
}

func (w *worker) watch(informer cache.SharedIndexInformer) {
	_, err := informer.AddEventHandler(w)
	utilruntime.Must(err)
}

func (w *worker) OnAdd(obj any, _ bool) { w.OnDelete(obj) }
func (w *worker) OnUpdate(_, obj any)   { w.OnDelete(obj) }

func (w *worker) OnDelete(obj any) {
	if key, err := cache.DeletionHandlingObjectToName(obj); err == nil {
		w.queue.Add(key)
	}
}

func (w *worker) run(ctx context.Context) {
	for w.next(ctx) {
	}
}

func (w *worker) next(ctx context.Context) bool {
	key, closed := w.queue.Get()
	if closed {
		return false
	}
	defer w.queue.Done(key)
	w.settle(key, w.sync(ctx, key))
	return true
}

func (w *worker) settle(key cache.ObjectName, err error) {
	if err != nil {
		w.queue.AddRateLimited(key)
		return
	}
	w.queue.Forget(key)
}

func serve(ctx context.Context, informer cache.SharedIndexInformer, sync func(context.Context, cache.ObjectName) error) {
	w := newWorker(sync)
	w.watch(informer)
	go w.run(ctx)
}
