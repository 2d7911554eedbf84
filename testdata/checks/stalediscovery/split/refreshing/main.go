// This binary asks again and again, which is no excuse for the other.
package main

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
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
	go wait.Forever(func() {
		if err := info.Fetch(); err != nil {
			log.Print(err)
		}
	}, 10*time.Minute)
	if err := setup.Controllers(mgr, info); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
