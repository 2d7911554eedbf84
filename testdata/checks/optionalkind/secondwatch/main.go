// One controller watches the kind only behind a flag; another does so regardless, through a wrapper.
package main

import (
	"errors"
	"flag"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	monitoring := flag.Bool("monitoring", false, "create ServiceMonitors")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	widgets := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	if *monitoring {
		widgets.Owns(&monitoringv1.ServiceMonitor{})
	}
	gadgets := ctrl.NewControllerManagedBy(mgr).For(&appv1.Gadget{})
	own(gadgets, &monitoringv1.ServiceMonitor{}) // want "ServiceMonitor"
	if err := errors.Join(widgets.Complete(idle.Reconciler{}), gadgets.Complete(idle.Reconciler{})); err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}

func own(b *builder.Builder, obj client.Object) { b.Owns(obj) }
