// Package apis builds an operator's scheme.
package apis

import (
	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	appv1 "example.com/fixtures/api/v1"
)

var extras = runtime.NewSchemeBuilder(routev1.Install)

func init() {
	extras = append(extras, monitoringv1.AddToScheme)
}

// NewScheme returns a scheme with the operator's kinds.
func NewScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	for _, add := range []func(*runtime.Scheme) error{clientgoscheme.AddToScheme, appv1.AddToScheme} {
		utilruntime.Must(add(scheme))
	}
	utilruntime.Must(extras.AddToScheme(scheme))
	return scheme
}
