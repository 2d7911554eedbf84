package cachemutation

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	toolscache "k8s.io/client-go/tools/cache"

	appv1 "example.com/fixtures/api/v1"
)

// FromStore changes an object found by key.
func FromStore(informer toolscache.SharedIndexInformer, key string) error {
	obj, exists, err := informer.GetStore().GetByKey(key)
	if err != nil || !exists {
		return err
	}
	obj.(*appv1.Widget).Spec.Paused = true // want "Widget"
	return nil
}

// FromIndexer changes objects found by index.
func FromIndexer(informer toolscache.SharedIndexInformer, node string) error {
	objs, err := informer.GetIndexer().ByIndex("node", node)
	if err != nil {
		return err
	}
	for _, obj := range objs {
		pod := obj.(*corev1.Pod)
		pod.Spec.Containers[0].Image = "pause" // want "Pod"
	}
	return nil
}

// FromGenericLister changes an unstructured object of a dynamic informer.
func FromGenericLister(factory dynamicinformer.DynamicSharedInformerFactory, name string) error {
	obj, err := factory.ForResource(appv1.GroupVersion.WithResource("clusterconfigs")).Lister().Get(name)
	if err != nil {
		return err
	}
	config := obj.(*unstructured.Unstructured)
	config.SetLabels(nil) // want "."
	return nil
}

// InEventHandler changes what the informer delivers.
func InEventHandler(factory informers.SharedInformerFactory, out chan<- *corev1.Secret) error {
	_, err := factory.Core().V1().Secrets().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			secret := obj.(*corev1.Secret)
			secret.Data = nil // want "Secret"
			out <- secret
		},
		// Quiet: this handler copies.
		UpdateFunc: func(_, obj any) {
			secret := obj.(*corev1.Secret).DeepCopy()
			secret.Data = nil
			out <- secret
		},
	})
	return err
}

// Quiet: a transform runs before the object enters the cache, and is meant to change it.
func InTransform(informer toolscache.SharedIndexInformer) error {
	return informer.SetTransform(func(obj any) (any, error) {
		if pod, ok := obj.(*corev1.Pod); ok {
			pod.ManagedFields = nil
		}
		return obj, nil
	})
}

// Quiet: no informer fills this store.
func FromOwnStore(w *appv1.Widget) error {
	store := toolscache.NewStore(toolscache.MetaNamespaceKeyFunc)
	if err := store.Add(w); err != nil {
		return err
	}
	for _, obj := range store.List() {
		obj.(*appv1.Widget).Spec.Paused = true
	}
	return nil
}

// Quiet: an unstructured object's accessors return copies.
func LabelsOfUnstructured(lister toolscache.GenericLister, name string) (map[string]string, error) {
	obj, err := lister.Get(name)
	if err != nil {
		return nil, err
	}
	labels := obj.(*unstructured.Unstructured).GetLabels()
	delete(labels, "example.com/internal")
	return labels, nil
}
