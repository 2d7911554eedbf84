package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/invalidowner/right"
	"github.com/opvet/opvet/proofs/invalidowner/wrong"
)

// Widget is namespaced and ClusterRole is not, which is all that it takes.
func TestInvalidOwner(t *testing.T) {
	firstPass := func(t *trial, setup func(ctrl.Manager) error) (pass, error) {
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		first := t.awaitPasses(subject, 1)[0]
		return first, t.admin.Get(t.Context(), client.ObjectKey{Name: t.namespace + "-" + subject}, &rbacv1.ClusterRole{})
	}
	prove(t, "invalidowner", proof{
		harmful: func(t *trial) {
			first, err := firstPass(t, wrong.Setup)
			assert.Contains(t, first.err, "cluster-scoped resource must not have a namespace-scoped owner")
			assert.True(t, apierrors.IsNotFound(err), "the ClusterRole is never created")
		},
		harmless: func(t *trial) {
			first, err := firstPass(t, right.Setup)
			assert.Equal(t, done, first)
			assert.NoError(t, err)
		},
	})
}
