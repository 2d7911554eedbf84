// Quiet: the probe decides which controllers go in a list, and set-up goes through the list.
package main

import (
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
	"example.com/fixtures/optionalkind/probe"
)

type controller interface{ setUp(ctrl.Manager) error }

type monitors struct{}

func (*monitors) setUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&monitoringv1.ServiceMonitor{}).Complete(idle.Reconciler{})
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	var controllers []controller
	for kind, c := range map[string]controller{"ServiceMonitor": &monitors{}} {
		if served, _ := probe.HasKind(mgr.GetConfig(), "monitoring.coreos.com/v1", kind); served {
			controllers = append(controllers, c)
		}
	}
	for _, c := range controllers {
		if err := c.setUp(mgr); err != nil {
			log.Fatal(err)
		}
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
