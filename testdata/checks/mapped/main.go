// Command mapped has one controller that can be mapped in full, and one with each sort of blind spot.
package main

import (
	"context"
	"os"
	"plugin"

	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/kinds"
	"example.com/fixtures/mapped/widget"
)

var (
	extension *plugin.Plugin
	cluster   client.Client
	// prepare is set by the extension.
	prepare func()
)

func load[T any](name string) T {
	symbol, err := extension.Lookup(name)
	utilruntime.Must(err)
	return symbol.(T)
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	utilruntime.Must(err)
	utilruntime.Must(widget.Add(mgr))

	cluster = mgr.GetClient()
	extension, err = plugin.Open(os.Args[1])
	utilruntime.Must(err)
	load[func(*func())]("Hook")(&prepare)
	b := ctrl.NewControllerManagedBy(mgr).For(load[client.Object]("Note"), builder.WithPredicates(load[predicate.Predicate]("Filter")))
	load[func(*builder.Builder)]("Watch")(b)
	utilruntime.Must(b.Complete(reconcile.Func(reconcileNote)))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

func reconcileNote(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	prepare()
	return ctrl.Result{}, remove(ctx, 3)
}

func remove(ctx context.Context, left int) error {
	if err := cluster.Delete(ctx, load[client.Object]("Note")); err != nil || left == 0 {
		return err
	}
	return remove(ctx, left-1)
}
