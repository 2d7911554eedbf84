package kubernetes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/knowledge/kubernetes"
)

func TestUsualPluralComesFirst(t *testing.T) {
	for kind, plural := range map[string]string{
		"Pod": "pods", "Ingress": "ingresses", "NetworkPolicy": "networkpolicies", "Gateway": "gateways", "Endpoints": "endpoints",
		"BuildDetails": "builddetails", "ComponentStatus": "componentstatuses", "Sandbox": "sandboxes",
	} {
		assert.Equal(t, plural, kubernetes.Plurals(kind)[0])
	}
}
