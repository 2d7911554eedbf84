// Manager runs an operator whose faults lie up to three imports away from here.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/operator/internal/setup"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := setup.Controllers(mgr); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
