// Package caching holds the fault; the probe, the set-up and main are elsewhere.
package caching

import (
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Options(namespace string) cache.Options {
	local := cache.ByObject{Namespaces: map[string]cache.Config{namespace: {}}}
	return cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}:            local,
		&monitoringv1.ServiceMonitor{}: local, // want "ServiceMonitor"
	}}
}
