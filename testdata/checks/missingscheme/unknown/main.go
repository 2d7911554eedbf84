// Command unknown has its scheme filled by code that is loaded at run time.
package main

import (
	"context"
	"os"
	"plugin"

	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func main() {
	extension, err := plugin.Open(os.Args[1])
	if err != nil {
		panic(err)
	}
	register, err := extension.Lookup("Register")
	if err != nil {
		panic(err)
	}
	scheme := runtime.NewScheme()
	register.(func(*runtime.Scheme))(scheme)
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: scheme})
	if err != nil {
		panic(err)
	}

	// Quiet: the scheme may hold anything.
	if err := c.List(context.Background(), &appv1.WidgetList{}); err != nil {
		panic(err)
	}
}
