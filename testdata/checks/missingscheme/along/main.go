// Command along gets the core kinds from OpenShift's registration.
package main

import (
	"context"

	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(routev1.Install(scheme))
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: scheme})
	utilruntime.Must(err)

	// Quiet: OpenShift's Install registers the core group too.
	utilruntime.Must(c.List(context.Background(), &corev1.SecretList{}))

	utilruntime.Must(c.List(context.Background(), &appsv1.DeploymentList{})) // want "Deployment"

	// Other projects register only their own types.
	monitoring := runtime.NewScheme()
	utilruntime.Must(monitoringv1.AddToScheme(monitoring))
	other, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: monitoring})
	utilruntime.Must(err)
	utilruntime.Must(other.List(context.Background(), &corev1.PodList{})) // want "Pod"
}
