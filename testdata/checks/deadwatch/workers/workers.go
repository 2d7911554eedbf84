// Package workers holds handlers of informers that miss their events.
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

// BothNew compares the new object with itself.
type BothNew struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunBothNew(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &BothNew{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: c.enqueue,
		UpdateFunc: func(old, obj any) {
			before := obj.(*corev1.Secret)
			after := obj.(*corev1.Secret) // want "ObjectNew"
			if before.ResourceVersion != after.ResourceVersion {
				c.enqueue(obj)
			}
		},
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *BothNew) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *BothNew) next(ctx context.Context) bool {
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

func (c *BothNew) sync(ctx context.Context, key string) error {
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

// WrongType expects ConfigMaps from an informer of Secrets.
type WrongType struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunWrongType(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &WrongType{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			if _, ok := obj.(*corev1.ConfigMap); ok { // want "ConfigMap"
				c.enqueue(obj)
			}
		},
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *WrongType) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *WrongType) next(ctx context.Context) bool {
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

func (c *WrongType) sync(ctx context.Context, key string) error {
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

// NoAdds never hears of the Secrets that exist when it starts.
type NoAdds struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunNoAdds(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &NoAdds{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{ // want "create events"
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *NoAdds) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *NoAdds) next(ctx context.Context) bool {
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

func (c *NoAdds) sync(ctx context.Context, key string) error {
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
