// Command later has cached reads that stand before the start in the text, but not in time.
package main

import (
	"context"
	"errors"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	appv1 "example.com/fixtures/api/v1"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

type migration struct{ client client.Client }

// Quiet: the manager starts its runnables after its cache.
func (m *migration) Start(ctx context.Context) error {
	return m.client.List(ctx, &appv1.WidgetList{})
}

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		panic(err)
	}
	c, key := mgr.GetClient(), client.ObjectKey{Name: "cluster"}

	if err := mgr.Add(&migration{client: c}); err != nil {
		panic(err)
	}

	// Quiet: a runnable made from a function.
	utilruntime.Must(mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		return c.Get(ctx, key, &appv1.ClusterConfig{})
	})))

	// Quiet: a probe is asked again and again.
	utilruntime.Must(mgr.AddReadyzCheck("config", func(req *http.Request) error {
		return c.Get(req.Context(), key, &appv1.ClusterConfig{})
	}))

	// Quiet: the read is retried on ErrCacheNotStarted.
	go func() {
		for {
			err := c.Get(ctx, key, &appv1.ClusterConfig{})
			var notStarted *cache.ErrCacheNotStarted
			if !errors.As(err, &notStarted) {
				return
			}
			time.Sleep(time.Second)
		}
	}()

	// Quiet: the goroutine waits for the cache.
	go func() {
		if mgr.GetCache().WaitForCacheSync(ctx) {
			utilruntime.HandleError(c.List(ctx, &appv1.GadgetList{}))
		}
	}()

	// Quiet: the goroutine waits for the election, which follows the cache.
	go func() {
		<-mgr.Elected()
		utilruntime.HandleError(c.List(ctx, &appv1.NoteList{}))
	}()

	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}
