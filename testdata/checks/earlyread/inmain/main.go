// Command inmain reads from the cache in main, before the manager starts.
package main

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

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
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	if err != nil {
		panic(err)
	}
	c := mgr.GetClient()

	// The manager's client. DisableFor names another kind.
	config := &appv1.ClusterConfig{}
	if err := c.Get(ctx, client.ObjectKey{Name: "cluster"}, config); err != nil { // want "ClusterConfig"
		panic(err)
	}

	// The cache itself, with an error that is only logged.
	var nodes corev1.NodeList
	if err := mgr.GetCache().List(ctx, &nodes); err != nil { // want "Node"
		ctrl.Log.Error(err, "counting nodes")
	}

	// The Get inside CreateOrUpdate.
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "settings"}}
	if _, err := controllerutil.CreateOrUpdate(ctx, c, cm, func() error { // want "ConfigMap"
		cm.Data = map[string]string{"registry": config.Spec.Registry}
		return nil
	}); err != nil {
		panic(err)
	}

	// A wrapper of the library's, which still reads from the cache.
	if err := client.NewNamespacedClient(c, "default").List(ctx, &appv1.GadgetList{}); err != nil { // want "Gadget"
		panic(err)
	}

	if err := mgr.Start(ctx); err != nil {
		panic(err)
	}
}
