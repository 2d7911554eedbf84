// Command lookalikes has code that only seems to use a type that its scheme lacks.
package main

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(appv1.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	utilruntime.Must(err)
	utilruntime.Must(read(context.Background(), mgr.GetAPIReader(), &withURL{}))
	var remote secretClient
	utilruntime.Must(json.Unmarshal(nil, &remote))
	utilruntime.Must(remote.Fetch(context.Background(), mgr.GetAPIReader()))
}

// withURL wraps an object, and is no kind.
type withURL struct{ appv1.Widget }

func (w *withURL) unwrap() client.Object { return &w.Widget }

func read(ctx context.Context, live client.Reader, obj client.Object) error {
	if wrapper, ok := obj.(interface{ unwrap() client.Object }); ok {
		obj = wrapper.unwrap()
	}
	return live.Get(ctx, client.ObjectKey{Name: "main"}, obj)
}

// secretClient calls another process, as the client of a gRPC service does.
type secretClient interface {
	Fetch(ctx context.Context, live client.Reader, options ...string) error
}

// secretServer has a method of that name, but does not implement the interface.
type secretServer struct{}

func (secretServer) Fetch(ctx context.Context, live client.Reader) error {
	return live.Get(ctx, client.ObjectKey{Name: "token"}, &corev1.Secret{})
}
