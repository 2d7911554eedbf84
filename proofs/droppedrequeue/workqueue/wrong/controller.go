// Package wrong forgets a key whose sync has failed.
package wrong

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type controller struct {
	kube     kubernetes.Interface
	queue    workqueue.TypedRateLimitingInterface[cache.ObjectName]
	accounts corelisters.ServiceAccountLister
}

// Run gives each ServiceAccount of a namespace a ConfigMap, until the context ends.
func Run(ctx context.Context, kube kubernetes.Interface, namespace string) error {
	factory := informers.NewSharedInformerFactoryWithOptions(kube, 0, informers.WithNamespace(namespace))
	accounts := factory.Core().V1().ServiceAccounts()
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())
	c := &controller{kube, queue, accounts.Lister()}
	if _, err := accounts.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.enqueue}); err != nil {
		return err
	}
	factory.Start(ctx.Done())
	defer factory.Shutdown()
	context.AfterFunc(ctx, queue.ShutDown)
	for c.next(ctx) {
	}
	return nil
}

func (c *controller) enqueue(obj any) {
	if key, err := cache.ObjectToName(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *controller) next(ctx context.Context) bool {
	key, closed := c.queue.Get()
	if closed {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		utilruntime.HandleError(err)
	}
	c.queue.Forget(key)
	return true
}

func (c *controller) sync(ctx context.Context, key cache.ObjectName) error {
	account, err := c.accounts.ServiceAccounts(key.Namespace).Get(key.Name)
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	greeting := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: account.Name},
		Data:       map[string]string{"message": "welcome"},
	}
	_, err = c.kube.CoreV1().ConfigMaps(key.Namespace).Create(ctx, greeting, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}
