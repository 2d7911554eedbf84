// Command webhook builds a webhook for a type that its scheme lacks.
package main

import (
	"context"

	configv1 "github.com/openshift/api/config/v1"
	routev1 "github.com/openshift/api/route/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
)

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(appv1.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	utilruntime.Must(err)
	utilruntime.Must(ctrl.NewWebhookManagedBy(mgr, &appv1.Widget{}).Complete())
	utilruntime.Must(ctrl.NewWebhookManagedBy(mgr, &routev1.Route{}).Complete()) // want "Route"
	utilruntime.Must(mgr.Add(runner{}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// Quiet: nothing calls this method, although a library is given its receiver.
type runner struct{}

func (runner) Start(context.Context) error { return nil }

func (runner) SetupWebhookWithManager(mgr ctrl.Manager) error {
	return ctrl.NewWebhookManagedBy(mgr, &configv1.Proxy{}).Complete()
}
