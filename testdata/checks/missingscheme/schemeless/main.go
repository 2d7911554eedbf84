// Command schemeless reaches kinds that it has not registered in ways that need no registration.
package main

import (
	"context"

	routev1 "github.com/openshift/api/route/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
)

func main() {
	ctx, config := context.Background(), ctrl.GetConfigOrDie()
	c, err := client.New(config, client.Options{Scheme: runtime.NewScheme()})
	if err != nil {
		panic(err)
	}
	key := client.ObjectKey{Namespace: "default", Name: "console"}

	// Quiet: an unstructured object, even if it is converted to the Go type afterwards.
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(routev1.GroupVersion.WithKind("Route"))
	if err := c.Get(ctx, key, obj); err != nil {
		panic(err)
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &routev1.Route{}); err != nil {
		panic(err)
	}

	// Quiet: a metadata object.
	gadget := &metav1.PartialObjectMetadata{}
	gadget.SetGroupVersionKind(appv1.GroupVersion.WithKind("Gadget"))
	if err := c.Get(ctx, key, gadget); err != nil {
		panic(err)
	}

	// Quiet: a clientset brings its own scheme.
	_, err = versioned.NewForConfigOrDie(config).AppsV1().Widgets(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		panic(err)
	}
}
