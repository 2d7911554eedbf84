// Package options is shared by two binaries, and is a fault in only one of them.
package options

import (
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Cache() cache.Options {
	return cache.Options{ByObject: map[client.Object]cache.ByObject{
		&monitoringv1.ServiceMonitor{}: {}, // want "ServiceMonitor"
	}}
}
