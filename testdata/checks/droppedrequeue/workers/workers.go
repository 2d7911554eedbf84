// Package workers takes keys from work queues of its own.
package workers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Forgets only logs a failed sync.
type Forgets struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunForgets(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &Forgets{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    c.enqueue,
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *Forgets) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *Forgets) next(ctx context.Context) bool {
	key, closed := c.queue.Get()
	if closed {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil { // want "does not add the key again"
		utilruntime.HandleError(err)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c *Forgets) sync(ctx context.Context, key string) error {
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

// Hurries comes back after five nanoseconds.
type Hurries struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunHurries(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &Hurries{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    c.enqueue,
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *Hurries) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *Hurries) next(ctx context.Context) bool {
	key, closed := c.queue.Get()
	if closed {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		c.queue.AddAfter(key, 5) // want "nanoseconds"
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c *Hurries) sync(ctx context.Context, key string) error {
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

// Quiet: Retries adds the key again.
type Retries struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunRetries(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &Retries{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    c.enqueue,
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *Retries) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *Retries) next(ctx context.Context) bool {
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

func (c *Retries) sync(ctx context.Context, key string) error {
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
