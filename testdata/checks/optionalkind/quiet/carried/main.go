// Quiet: the answer reaches the guards through a field, an interface and a parameter.
package main

import (
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
	"example.com/fixtures/optionalkind/probe"
)

func main() {
	info := &clusterInfo{}
	if err := info.detect(ctrl.GetConfigOrDie()); err != nil {
		log.Fatal(err)
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Cache:  cache.Options{ByObject: byObject(info.monitoring)},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := addWidgets(mgr, info); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

type capabilities interface{ hasMonitoring() bool }

type clusterInfo struct{ monitoring bool }

func (c *clusterInfo) hasMonitoring() bool { return c.monitoring }

func (c *clusterInfo) detect(config *rest.Config) (err error) {
	c.monitoring, err = probe.HasKind(config, "monitoring.coreos.com/v1", "ServiceMonitor")
	return err
}

func byObject(monitoring bool) map[client.Object]cache.ByObject {
	if !monitoring {
		return nil
	}
	return map[client.Object]cache.ByObject{
		&monitoringv1.ServiceMonitor{}: {},
	}
}

func addWidgets(mgr ctrl.Manager, cluster capabilities) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	if cluster.hasMonitoring() {
		b.Owns(&monitoringv1.ServiceMonitor{})
	}
	return b.Complete(idle.Reconciler{})
}
