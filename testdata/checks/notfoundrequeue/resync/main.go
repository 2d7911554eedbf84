// Command resync has every object reconciled again each minute.
package main

import (
	"flag"
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"example.com/fixtures/kinds"
	"example.com/fixtures/notfoundrequeue/resync/widgets"
)

func main() {
	var period time.Duration
	flag.DurationVar(&period, "resync", time.Minute, "how often all objects are reconciled")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme, Cache: cache.Options{SyncPeriod: &period}})
	if err != nil {
		log.Fatal(err)
	}
	if err := widgets.SetUp(mgr); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
