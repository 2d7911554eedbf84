// Quiet: the probe chooses between two groups of one product, and says of neither that its kinds are optional.
package main

import (
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	list, err := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig()).ServerGroups()
	if err != nil {
		log.Fatal(err)
	}
	for _, group := range list.Groups {
		if group.Name == "monitoring.coreos.com" || group.Name == "legacy.monitoring.coreos.com" {
			kinds.Scheme.AddKnownTypes(schema.GroupVersion{Group: group.Name, Version: "v1"}, &monitoringv1.ServiceMonitor{})
		}
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Owns(&monitoringv1.ServiceMonitor{}).Complete(idle.Reconciler{}); err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
