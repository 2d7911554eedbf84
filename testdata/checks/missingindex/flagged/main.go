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

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	options := ctrl.Options{Scheme: kinds.Scheme}
	if os.Getenv("UNCACHED") != "" {
		options.NewCache = newLiveCache
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{}, client.MatchingFields{"spec.nodeName": req.Name}) // want "no index"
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
