// Command flagged has another cache only if it is asked to, so it also runs with the plain one.
package main

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/kinds"
)

func main() {
	options := ctrl.Options{Scheme: kinds.Scheme}
	if os.Getenv("UNCACHED") != "" {
		options.NewCache = newLiveCache
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	utilruntime.Must(err)
	ctx := ctrl.SetupSignalHandler()
	utilruntime.Must(mgr.GetClient().List(ctx, &corev1.NodeList{})) // want "before the manager starts"
	utilruntime.Must(mgr.Start(ctx))
}

// liveCache sends lists to the server.
type liveCache struct {
	cache.Cache
	live client.Reader
}

func (c liveCache) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return c.live.List(ctx, list, options...)
}

func newLiveCache(config *rest.Config, options cache.Options) (cache.Cache, error) {
	informers, err := cache.New(config, options)
	if err != nil {
		return nil, err
	}
	live, err := client.New(config, client.Options{Scheme: options.Scheme})
	return liveCache{informers, live}, err
}

// Start is the manager's to call, so the cache does not start where it is made.
func (c liveCache) Start(ctx context.Context) error { return c.Cache.Start(ctx) }
