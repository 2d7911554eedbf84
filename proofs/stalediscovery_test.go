package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/stalediscovery/right"
	"github.com/opvet/opvet/proofs/stalediscovery/wrong"
)

// A CRD is installed while the operator runs.
func TestStaleDiscovery(t *testing.T) {
	const groupVersion = "cert-manager.io/v1"
	issuerOfNewWidget := func(t *trial) string {
		return t.awaitReady(t.awaitControl(widgetv1.WidgetSpec{})).Message
	}
	installCRDLate := func(t *trial, newManager func(*rest.Config) (ctrl.Manager, error)) {
		t.start(newManager(t.twinConfig))
		require.Equal(t, "self-signed", issuerOfNewWidget(t))

		crds, err := envtest.InstallCRDs(t.config, envtest.CRDInstallOptions{
			Paths:              []string{"crds/certificates.yaml"},
			ErrorIfPathMissing: true,
			MaxTime:            patience,
		})
		require.NoError(t, err)
		crd := &metav1.PartialObjectMetadata{
			TypeMeta:   metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
			ObjectMeta: metav1.ObjectMeta{Name: crds[0].Name},
		}
		t.removeAPIAtEnd(crd, groupVersion)
		t.awaitDiscovery(groupVersion, func(err error) bool { return err == nil })
	}
	prove(t, "stalediscovery", proof{
		harmful: func(t *trial) {
			installCRDLate(t, wrong.NewManager)
			assert.Equal(t, "self-signed", issuerOfNewWidget(t), "the new CRD goes unnoticed")
		},
		harmless: func(t *trial) {
			installCRDLate(t, right.NewManager)
			assert.Equal(t, "cert-manager", issuerOfNewWidget(t))
		},
	})
}
