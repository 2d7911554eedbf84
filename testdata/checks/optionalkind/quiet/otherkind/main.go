// Quiet: the probes are for other kinds of the group, and one read of a CRD is only for its schema.
package main

import (
	"context"
	"log"
	"os"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	apiextensionsclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
	"example.com/fixtures/optionalkind/probe"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	for _, kind := range []string{"PodMonitor", os.Getenv("EXTRA_KIND")} {
		if served, _ := probe.HasKind(mgr.GetConfig(), "monitoring.coreos.com/v1", kind); served {
			log.Print(kind, " is served")
		}
	}
	crds := apiextensionsclient.NewForConfigOrDie(mgr.GetConfig()).ApiextensionsV1().CustomResourceDefinitions()
	if crd, err := crds.Get(context.Background(), "servicemonitors.monitoring.coreos.com", metav1.GetOptions{}); err == nil {
		log.Print(crd.Spec.Versions)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Owns(&monitoringv1.ServiceMonitor{}).Complete(idle.Reconciler{}); err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
