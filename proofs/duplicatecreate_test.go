package proofs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/duplicatecreate/right"
	"github.com/opvet/opvet/proofs/duplicatecreate/wrong"
)

// The Widget is reconciled twice while the watch on ConfigMaps lags.
func TestDuplicateCreate(t *testing.T) {
	created := func(t *trial, setup func(ctrl.Manager) error) []corev1.ConfigMap {
		tap := t.tapWatches("configmaps")
		mgr := t.run(setup)
		t.await("the cache of ConfigMaps has started", func() bool { return mgr.GetCache().List(t.Context(), &corev1.ConfigMapList{}) == nil })
		tap.hold()
		t.createWidget(subject, widgetv1.WidgetSpec{})
		t.awaitPasses(subject, 1)
		t.patch(&widgetv1.Widget{}, subject, `{"spec":{"message":"again"}}`)
		require.Equal(t, []pass{done, done}, t.awaitPasses(subject, 2))
		var list corev1.ConfigMapList
		require.NoError(t, t.admin.List(t.Context(), &list, client.InNamespace(t.namespace)))
		return list.Items
	}
	prove(t, "duplicatecreate", proof{
		harmful:  func(t *trial) { assert.Len(t, created(t, wrong.Setup), 2) },
		harmless: func(t *trial) { assert.Len(t, created(t, right.Setup), 1) },
	})
}
