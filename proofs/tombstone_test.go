package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A ConfigMap is deleted while the watch is stalled. The watch then expires, so the informer learns
// of the deletion only from its next list.
func TestTombstone(t *testing.T) {
	missDeletion := func(t *trial, twin string) *child {
		tap := t.tapWatches("configmaps")
		t.createConfigMap(subject, nil)
		t.createConfigMap("control", nil)
		operator := t.startChild(twin)
		t.awaitOutput(operator, "added "+subject)
		t.awaitOutput(operator, "added control")
		t.deleteConfigMap("control")
		t.awaitOutput(operator, "deleted control") // both twins cope with a deletion that they see

		tap.hold()
		t.deleteConfigMap(subject)
		t.await("the server's own cache has seen the deletion", func() bool {
			var left corev1.ConfigMapList
			fromCache := &client.ListOptions{Namespace: t.namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}}
			require.NoError(t, t.admin.List(t.Context(), &left, fromCache))
			return len(left.Items) == 0
		})
		tap.expire()
		return operator
	}
	prove(t, "tombstone", proof{
		harmful: func(t *trial) {
			operator := missDeletion(t, "wrong")
			t.await("the process has died", func() bool { return isClosed(operator.exited) })
			assert.False(t, operator.cmd.ProcessState.Success())
			assert.Regexp(t, `panic: interface conversion: .* is cache\.DeletedFinalStateUnknown`, operator.output())
		},
		harmless: func(t *trial) {
			operator := missDeletion(t, "right")
			t.awaitOutput(operator, "deleted "+subject)
			t.createConfigMap("later", nil)
			t.awaitOutput(operator, "added later")
		},
	})
}
