// Command served uses a kind in a method that only generated code calls.
package main

import (
	"context"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

type server struct{ client client.Client }

func (s *server) Count(ctx context.Context) (int, error) {
	var widgets appv1.WidgetList
	err := s.client.List(ctx, &widgets) // want "Widget"
	return len(widgets.Items), err
}

func main() {
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
	utilruntime.Must(err)
	serveCounter(&server{client: c})
}
