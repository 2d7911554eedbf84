// Start-up is a cobra command, and the controller is made by controller.New.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	command := &cobra.Command{Use: "operator", RunE: serve}
	if err := command.Execute(); err != nil {
		log.Fatal(err)
	}
}

func serve(command *cobra.Command, _ []string) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		return err
	}
	monitoring, err := servesMonitoring(kubernetes.NewForConfigOrDie(mgr.GetConfig()).Discovery())
	if err != nil {
		return err
	}
	c, err := controller.New("widgets", mgr, controller.Options{Reconciler: &Reconciler{Client: mgr.GetClient(), monitoring: monitoring}})
	if err != nil {
		return err
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{})); err != nil {
		return err
	}
	return mgr.Start(command.Context())
}

func servesMonitoring(dc discovery.DiscoveryInterface) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion("monitoring.coreos.com/v1") // want "."
	return err == nil, client.IgnoreNotFound(err)
}

type Reconciler struct {
	client.Client
	monitoring bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if !r.monitoring {
		return ctrl.Result{}, nil
	}
	monitor := &monitoringv1.ServiceMonitor{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, monitor))
}
