// Plugins reaches the code that follows a pointer only through an interface.
package main

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	caches "example.com/fixtures/nilfield/described/v1"
)

type backend interface {
	Address(cache *caches.Cache) string
}

type plain struct{}

func (plain) Address(cache *caches.Cache) string {
	return fmt.Sprint(cache.Name, ":", *cache.Spec.Port) // want "the Cache's Spec.Port is optional"
}

type zoned struct{ prefix string }

// Address is chosen only for a Cache that has a zone.
func (z *zoned) Address(cache *caches.Cache) string { return z.prefix + *cache.Spec.Zone }

func backendFor(cache *caches.Cache) backend {
	if cache.Spec.Zone != nil {
		return &zoned{prefix: "zone-"}
	}
	return plain{}
}

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cache := &caches.Cache{}
	if err := r.Get(ctx, req.NamespacedName, cache); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cache.Labels = map[string]string{"address": backendFor(cache).Address(cache)}
	return ctrl.Result{}, r.Update(ctx, cache)
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	mgr.GetScheme().AddKnownTypes(caches.GroupVersion, &caches.Cache{})
	if err := ctrl.NewControllerManagedBy(mgr).For(&caches.Cache{}).Complete(&reconciler{mgr.GetClient()}); err != nil {
		panic(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}
