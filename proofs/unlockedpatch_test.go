package proofs

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/unlockedpatch/right"
	"github.com/opvet/opvet/proofs/unlockedpatch/wrong"
)

// Another writer adds a taint just before the twin's first patch.
func TestUnlockedPatch(t *testing.T) {
	taints := func(t *trial, setup func(ctrl.Manager) error) (keys []string) {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: t.namespace}}
		t.create(node)
		t.interfereOnce(http.MethodPatch, node.DeepCopy(), `{"spec":{"taints":[{"key":"other","effect":"NoSchedule"}]}}`)
		t.run(setup)
		t.createWidget(subject, widgetv1.WidgetSpec{})
		t.await("a pass has succeeded", func() bool { return slices.Contains(t.passes(subject), done) })
		require.NoError(t, t.admin.Get(t.Context(), client.ObjectKeyFromObject(node), node))
		for _, taint := range node.Spec.Taints {
			keys = append(keys, taint.Key)
		}
		require.Contains(t, keys, subject)
		return keys
	}
	prove(t, "unlockedpatch", proof{
		harmful:  func(t *trial) { assert.NotContains(t, taints(t, wrong.Setup), "other") },
		harmless: func(t *trial) { assert.Contains(t, taints(t, right.Setup), "other") },
	})
}
