// Package workers takes keys from work queues of its own.
package workers

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Waits gives up on an object for which it has no handler.
type Waits struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunWaits(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &Waits{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    c.enqueue,
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *Waits) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *Waits) next(ctx context.Context) bool {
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

func (c *Waits) sync(ctx context.Context, key string) error {
	namespace, name, err := toolscache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	secret, err := c.secrets.Secrets(namespace).Get(name)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if _, err := c.kube.CoreV1().ServiceAccounts(namespace).Get(ctx, name, metav1.GetOptions{}); apierrors.IsNotFound(err) { // want "ServiceAccount"
		return nil
	} else if err != nil {
		return err
	}
	public := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, BinaryData: map[string][]byte{"ca.crt": secret.Data["ca.crt"]}}
	_, err = c.kube.CoreV1().ConfigMaps(namespace).Update(ctx, public, metav1.UpdateOptions{})
	return err
}

// Quiet: Polls puts its key back first.
type Polls struct {
	kube    kubernetes.Interface
	queue   workqueue.TypedRateLimitingInterface[string]
	secrets corelisters.SecretLister
}

func RunPolls(ctx context.Context, kube kubernetes.Interface) error {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	c := &Polls{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), secrets.Lister()}
	_, err := secrets.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    c.enqueue,
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
	})
	for err == nil && c.next(ctx) {
	}
	return err
}

func (c *Polls) enqueue(obj any) {
	if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *Polls) next(ctx context.Context) bool {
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

func (c *Polls) sync(ctx context.Context, key string) error {
	namespace, name, err := toolscache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	secret, err := c.secrets.Secrets(namespace).Get(name)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if _, err := c.kube.CoreV1().ServiceAccounts(namespace).Get(ctx, name, metav1.GetOptions{}); apierrors.IsNotFound(err) {
		c.queue.AddAfter(key, time.Minute)
		return nil
	} else if err != nil {
		return err
	}
	public := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, BinaryData: map[string][]byte{"ca.crt": secret.Data["ca.crt"]}}
	_, err = c.kube.CoreV1().ConfigMaps(namespace).Update(ctx, public, metav1.UpdateOptions{})
	return err
}
