// Command disabled reads before the start, with the cache turned off for one kind by ClientDisableCacheFor.
package main

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/cr010/api/v1"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme:                scheme,
		ClientDisableCacheFor: []client.Object{&corev1.Secret{}},
	})
	if err != nil {
		panic(err)
	}
	key := client.ObjectKey{Namespace: "default", Name: "settings"}

	// Quiet: this read is live.
	if err := mgr.GetClient().Get(ctx, key, &corev1.Secret{}); err != nil {
		panic(err)
	}

	if err := mgr.GetClient().Get(ctx, key, &corev1.ConfigMap{}); err != nil { // want "ConfigMap"
		panic(err)
	}
	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}
