// Package workers filters updates in the handlers of informers.
package workers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ByGeneration enqueues a Secret only when its generation changes.
type ByGeneration struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunByGeneration(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &ByGeneration{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{ // want "Secret"
		AddFunc: c.enqueue,
		UpdateFunc: func(old, obj any) {
			before := old.(*corev1.Secret)
			after := obj.(*corev1.Secret)
			if before.Generation != after.Generation {
				c.enqueue(obj)
			}
		},
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *ByGeneration) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *ByGeneration) next(ctx context.Context) bool {
	key, closed := c.queue.Get()
	if closed {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c *ByGeneration) sync(ctx context.Context, key string) error {
	namespace, name, err := toolscache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	secret, err := c.secrets.Secrets(namespace).Get(name)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	public := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, BinaryData: map[string][]byte{"ca.crt": secret.Data["ca.crt"]}}
	_, err = c.kube.CoreV1().ConfigMaps(namespace).Update(ctx, public, metav1.UpdateOptions{})
	return err
}

// Quiet: ByVersion only leaves out resyncs.
type ByVersion struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunByVersion(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &ByVersion{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: c.enqueue,
		UpdateFunc: func(old, obj any) {
			before := old.(*corev1.Secret)
			after := obj.(*corev1.Secret)
			if before.ResourceVersion != after.ResourceVersion {
				c.enqueue(obj)
			}
		},
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *ByVersion) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *ByVersion) next(ctx context.Context) bool {
	key, closed := c.queue.Get()
	if closed {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c *ByVersion) sync(ctx context.Context, key string) error {
	namespace, name, err := toolscache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	secret, err := c.secrets.Secrets(namespace).Get(name)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	public := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, BinaryData: map[string][]byte{"ca.crt": secret.Data["ca.crt"]}}
	_, err = c.kube.CoreV1().ConfigMaps(namespace).Update(ctx, public, metav1.UpdateOptions{})
	return err
}
