// Command maintimeout gives a timeout to a controller that another package sets up.
package main

import (
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/config"

	"example.com/fixtures/kinds"
	"example.com/fixtures/unboundedwait/maintimeout/widgets"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme, Controller: config.Controller{ReconciliationTimeout: time.Minute}})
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
