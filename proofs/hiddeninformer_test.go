package proofs

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/hiddeninformer/right"
	"github.com/opvet/opvet/proofs/hiddeninformer/wrong"
)

// The operator needs one Secret. Another namespace holds a Secret that is none of its business.
func TestHiddenInformer(t *testing.T) {
	readOneSecret := func(t *trial, newManager func(*rest.Config) (ctrl.Manager, error)) (ctrl.Manager, *corev1.Secret) {
		foreign := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: t.createNamespace(), Name: "foreign"},
			Data:       map[string][]byte{"note": []byte("not for the operator")},
		}
		t.create(foreign)
		t.create(&corev1.Secret{ObjectMeta: t.meta("credentials")})
		mgr := t.start(newManager(t.twinConfig))
		t.createWidget(subject, widgetv1.WidgetSpec{SecretName: "credentials"})
		t.awaitReady(subject)
		return mgr, foreign
	}
	prove(t, "hiddeninformer", proof{
		harmful: func(t *trial) {
			mgr, foreign := readOneSecret(t, wrong.NewManager)
			watchAll := request{method: http.MethodGet, path: "/api/v1/secrets", watch: true, status: http.StatusOK}
			t.await("every Secret is watched", func() bool { return slices.Contains(t.wire.requests("", "/secrets"), watchAll) })

			var inMemory corev1.Secret
			require.NoError(t, mgr.GetCache().Get(t.Context(), client.ObjectKeyFromObject(foreign), &inMemory))
			assert.Equal(t, foreign.Data, inMemory.Data)
		},
		harmless: func(t *trial) {
			readOneSecret(t, right.NewManager)
			getOne := request{method: http.MethodGet, path: "/api/v1/namespaces/" + t.namespace + "/secrets/credentials", status: http.StatusOK}
			assert.Equal(t, []request{getOne}, slices.Compact(t.wire.requests("", "/secrets")))
		},
	})
}
