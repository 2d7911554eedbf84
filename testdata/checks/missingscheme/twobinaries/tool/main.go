// Command tool uses client-go's scheme too, without what the operator adds to it.
package main

import (
	"context"

	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func main() {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: clientgoscheme.Scheme})
	if err != nil {
		panic(err)
	}
	if err := c.List(context.Background(), &appv1.WidgetList{}); err != nil { // want "Widget"
		panic(err)
	}
}
