// Command knowntypes registers kinds one by one, and misses one of their package.
package main

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func main() {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(appv1.GroupVersion, &appv1.Widget{}, &appv1.WidgetList{})
	metav1.AddToGroupVersion(scheme, appv1.GroupVersion)
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: scheme})
	if err != nil {
		panic(err)
	}
	ctx := context.Background()

	// Quiet: registered.
	if err := c.List(ctx, &appv1.WidgetList{}); err != nil {
		panic(err)
	}

	if err := c.List(ctx, &appv1.GadgetList{}); err != nil { // want "Gadget"
		panic(err)
	}
}
