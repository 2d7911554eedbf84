package statusloop

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Queued takes its keys from a work queue, and its objects from a lister.
type Queued struct {
	clientset   kubernetes.Interface
	deployments appslisters.DeploymentLister
	queue       workqueue.TypedRateLimitingInterface[toolscache.ObjectName]
}

func NewQueued(clientset kubernetes.Interface, factory informers.SharedInformerFactory) (*Queued, error) {
	deployments := factory.Apps().V1().Deployments()
	c := &Queued{
		clientset:   clientset,
		deployments: deployments.Lister(),
		queue:       workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[toolscache.ObjectName]()),
	}
	_, err := deployments.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    c.enqueue,
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
	})
	return c, err
}

func (c *Queued) enqueue(obj any) {
	if key, err := toolscache.ObjectToName(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *Queued) Next(ctx context.Context) bool {
	key, done := c.queue.Get()
	if done {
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

func (c *Queued) sync(ctx context.Context, key toolscache.ObjectName) error {
	cached, err := c.deployments.Deployments(key.Namespace).Get(key.Name)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	d := cached.DeepCopy()
	d.Status.Replicas++
	_, err = c.clientset.AppsV1().Deployments(d.Namespace).UpdateStatus(ctx, d, metav1.UpdateOptions{}) // want "for ever"
	return err
}
