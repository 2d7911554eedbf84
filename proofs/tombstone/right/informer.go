// Package right unwraps the tombstone that a delete event may hold.
package right

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

// Run prints the ConfigMaps that come and go in a namespace, until ctx ends.
func Run(ctx context.Context, clientset kubernetes.Interface, namespace string, out *log.Logger) error {
	factory := informers.NewSharedInformerFactoryWithOptions(clientset, 0, informers.WithNamespace(namespace))
	informer := factory.Core().V1().ConfigMaps().Informer()
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			out.Println("added", obj.(*corev1.ConfigMap).Name)
		},
		// excerpt:begin
		DeleteFunc: func(obj any) {
			if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				obj = tombstone.Obj
			}
			if configMap, ok := obj.(*corev1.ConfigMap); ok {
				out.Println("deleted", configMap.Name)
			}
		},
		// excerpt:end
	})
	if err != nil {
		return err
	}
	informer.RunWithContext(ctx)
	return nil
}
