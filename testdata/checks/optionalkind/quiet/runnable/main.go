// Quiet: a runnable adds the watch, at a time of its own choosing.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
	"example.com/fixtures/optionalkind/probe"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	if served, _ := probe.HasKind(mgr.GetConfig(), "monitoring.coreos.com/v1", "ServiceMonitor"); !served {
		log.Print("monitoring comes later")
	}
	err = mgr.Add(manager.RunnableFunc(func(context.Context) error {
		<-mgr.Elected()
		return ctrl.NewControllerManagedBy(mgr).For(&monitoringv1.ServiceMonitor{}).Complete(idle.Reconciler{})
	}))
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
