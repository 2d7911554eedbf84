// A helper fills the options through a pointer, on both sides of a branch.
package main

import (
	"log"
	"os"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/kinds"
)

func main() {
	options := ctrl.Options{Scheme: kinds.Scheme}
	if namespace := os.Getenv("NAMESPACE"); namespace != "" {
		limit(&options, map[string]cache.Config{namespace: {}})
	} else {
		limit(&options, nil)
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}

func limit(options *ctrl.Options, namespaces map[string]cache.Config) {
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&monitoringv1.ServiceMonitor{}: {Namespaces: namespaces}, // want "ServiceMonitor"
	}
}
