// Command cachedunstructured reads an unstructured object early, having told the client to cache those.
package main

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme,
		Client: client.Options{Cache: &client.CacheOptions{Unstructured: true}},
	})
	if err != nil {
		panic(err)
	}
	config := &unstructured.Unstructured{}
	config.SetGroupVersionKind(appv1.GroupVersion.WithKind("ClusterConfig"))
	if err := mgr.GetClient().Get(ctx, client.ObjectKey{Name: "cluster"}, config); err != nil { // want "."
		panic(err)
	}
	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}
