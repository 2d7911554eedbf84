// The program asks for the CRD and only logs the answer. The watch comes from a list of functions.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	installed, err := hasCRD(context.Background(), mgr.GetAPIReader(), "servicemonitors.monitoring.coreos.com")
	utilruntime.Must(err)
	log.Print("monitoring: ", installed)
	widgets := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	for _, extend := range extensions() {
		if extend != nil {
			extend(widgets)
		}
	}
	utilruntime.Must(widgets.Complete(idle.Reconciler{}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

func extensions() []func(*builder.Builder) {
	return []func(*builder.Builder){func(b *builder.Builder) {
		b.Owns(&monitoringv1.ServiceMonitor{}) // want "ServiceMonitor"
	}}
}

func hasCRD(ctx context.Context, live client.Reader, name string) (bool, error) {
	err := live.Get(ctx, client.ObjectKey{Name: name}, &apiextensionsv1.CustomResourceDefinition{})
	return err == nil, client.IgnoreNotFound(err)
}
