package main

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// labeller does its work in the loop itself, with an informer that it asks for by resource.
type labeller struct {
	kube  kubernetes.Interface
	queue workqueue.TypedDelayingInterface[string]
	nodes cache.GenericLister
}

func newLabeller(kube kubernetes.Interface, shared informers.SharedInformerFactory) *labeller {
	nodes, err := shared.ForResource(corev1.SchemeGroupVersion.WithResource("nodes"))
	utilruntime.Must(err)
	l := &labeller{kube, workqueue.NewTypedDelayingQueue[string](), nodes.Lister()}
	_, err = nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { l.queue.Add(obj.(*corev1.Node).Name) },
		DeleteFunc: func(obj any) { l.queue.Add(obj.(*corev1.Node).Name) }, // want "tombstone:"
	})
	utilruntime.Must(err)
	time.AfterFunc(time.Minute, func() { l.queue.Add("control-plane") })
	return l
}

func (l *labeller) work(ctx context.Context) {
	name, closed := l.queue.Get()
	if closed {
		return
	}
	defer l.queue.Done(name)
	obj, err := l.nodes.Get(name)
	if err != nil {
		return
	}
	node := obj.(*corev1.Node).DeepCopy()
	metav1.SetMetaDataLabel(&node.ObjectMeta, "example.com/seen", "true")
	if _, err := l.kube.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{}); err != nil {
		l.queue.AddAfter(name, 5*time.Second)
	}
}
