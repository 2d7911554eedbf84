// A gate of some library sets the controller up once its CRD is there.
package main

import (
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

var gate interface {
	Register(setUp func(), kind string)
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	gate.Register(func() {
		if err := ctrl.NewControllerManagedBy(mgr).For(&monitoringv1.ServiceMonitor{}).Complete(idle.Reconciler{}); err != nil {
			log.Fatal(err)
		}
	}, "ServiceMonitor")
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
