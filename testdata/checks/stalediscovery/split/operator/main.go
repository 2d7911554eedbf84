// This binary asks once.
package main

import (
	"log"

	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/kinds"
	"example.com/fixtures/stalediscovery/split/cluster"
	"example.com/fixtures/stalediscovery/split/setup"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	info := &cluster.Info{Discovery: discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())}
	if err := info.Fetch(); err != nil {
		log.Fatal(err)
	}
	if err := setup.Controllers(mgr, info); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
