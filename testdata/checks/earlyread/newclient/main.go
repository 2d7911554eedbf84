// Command newclient replaces the manager's client with one that has no cache.
package main

import (
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func uncached(config *rest.Config, options client.Options) (client.Client, error) {
	return client.New(config, client.Options{Scheme: options.Scheme, Mapper: options.Mapper})
}

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme:    scheme,
		NewClient: uncached,
	})
	if err != nil {
		panic(err)
	}

	// Quiet: this manager's client reads live.
	if err := mgr.GetClient().Get(ctx, client.ObjectKey{Name: "cluster"}, &appv1.ClusterConfig{}); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}
