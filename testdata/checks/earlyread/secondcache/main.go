// Command secondcache starts a cache of its own, which does nothing for the manager's.
package main

import (
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	nodes, err := cache.New(mgr.GetConfig(), cache.Options{})
	utilruntime.Must(err)
	go func() { utilruntime.Must(nodes.Start(ctx)) }()
	nodes.WaitForCacheSync(ctx)

	// Quiet: this cache is running.
	utilruntime.Must(nodes.List(ctx, &corev1.NodeList{}))

	utilruntime.Must(mgr.GetClient().List(ctx, &corev1.ServiceList{})) // want "Service"
	utilruntime.Must(mgr.Start(ctx))
}
