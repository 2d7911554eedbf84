package main

import (
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/optionalkind/probe"
)

func TestMonitoring(t *testing.T) {
	if served, _ := probe.HasKind(ctrl.GetConfigOrDie(), "monitoring.coreos.com/v1", "ServiceMonitor"); !served {
		t.Skip("monitoring is not installed")
	}
}
