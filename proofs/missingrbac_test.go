package proofs

import (
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/missingrbac/right"
	"github.com/opvet/opvet/proofs/missingrbac/wrong"
)

// Each twin runs as a user that has exactly what its own markers ask for.
func TestMissingRBAC(t *testing.T) {
	readDeployment := func(t *trial, source string, newManager func(*rest.Config) (ctrl.Manager, error)) {
		t.grant("", rulesFromMarkers(t, source))
		t.createDeployment(subject)
		t.start(newManager(t.twinConfig))
		t.createWidget(subject, widgetv1.WidgetSpec{})
	}
	prove(t, "missingrbac", proof{
		harmful: func(t *trial) {
			readDeployment(t, "missingrbac/wrong/controller.go", wrong.NewManager)
			answers := func() []int { return t.wire.statuses(http.MethodGet, "/apis/apps/v1/deployments") }
			t.await("the informer has tried again", func() bool { return len(answers()) >= 4 })
			assert.Equal(t, []int{http.StatusForbidden}, slices.Compact(answers()))
			assert.Equal(t, 1, passLog.started(t.key(subject)))
			assert.Empty(t, t.passes(subject), "the Get neither fails nor returns")
		},
		harmless: func(t *trial) {
			readDeployment(t, "missingrbac/right/controller.go", right.NewManager)
			assert.Equal(t, "0 available", t.awaitReady(subject).Message)
			assert.NotContains(t, t.wire.statuses("", ""), http.StatusForbidden)
		},
	})
}

var rbacMarker = regexp.MustCompile(`(?m)^// \+kubebuilder:rbac:groups=(.*),resources=(.*),verbs=(.*)$`)

// rulesFromMarkers does controller-gen's job for the plain markers that the twins use.
func rulesFromMarkers(t *trial, file string) []rbacv1.PolicyRule {
	source, err := os.ReadFile(file)
	require.NoError(t, err)
	var rules []rbacv1.PolicyRule
	for _, marker := range rbacMarker.FindAllStringSubmatch(string(source), -1) {
		rules = append(rules, rbacv1.PolicyRule{
			APIGroups: strings.Split(marker[1], ";"),
			Resources: strings.Split(marker[2], ";"),
			Verbs:     strings.Split(marker[3], ";"),
		})
	}
	require.NotEmpty(t, rules)
	return rules
}
