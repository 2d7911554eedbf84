package proofs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
	"github.com/opvet/opvet/proofs/leastrole"
)

// The operator runs under the roles that "opvet rbac" prints for it, and then under each that has less.
func TestLeastRole(t *testing.T) {
	t.Parallel()
	printed := printRoles(t)
	t.Run("enough", func(t *testing.T) {
		tr := startUnder(t, printed)
		tr.await("the work is done", func() bool {
			require.False(t, tr.wasRefused())
			tr.repeatEvent()
			return tr.isLeastRoleDone()
		})
		assert.False(t, tr.wasRefused())
		for _, name := range []string{"new", "adopted"} {
			assert.Equal(t, "hello", tr.configMapData(name)["message"])
		}
	})
	for i, role := range printed {
		for j, rule := range role.Rules {
			for _, verbs := range waysToNarrow(rule) {
				narrowed := slices.Clone(printed)
				narrowed[i].Rules = without(role.Rules, j, verbs)
				name := fmt.Sprintln("without", verbs, "on", rule.Resources, rule.APIGroups)
				t.Run(strings.ReplaceAll(strings.TrimSpace(name), "/", "-"), func(t *testing.T) {
					tr := startUnder(t, narrowed)
					tr.await("something is refused", func() bool {
						tr.repeatEvent()
						return tr.wasRefused()
					})
				})
			}
		}
	}
}

// waysToNarrow lists the verbs to take from a rule: all of them, and then each alone.
func waysToNarrow(rule rbacv1.PolicyRule) [][]string {
	ways := [][]string{rule.Verbs}
	for _, verb := range rule.Verbs {
		// An informer lists only where the server cannot stream, and one election repeats no event.
		isOccasional := verb == "list" || verb == "patch" && rule.APIGroups[0] == "" && rule.Resources[0] == "events"
		if len(rule.Verbs) > 1 && !isOccasional {
			ways = append(ways, []string{verb})
		}
	}
	return ways
}

// without takes some verbs from one of the rules.
func without(rules []rbacv1.PolicyRule, index int, verbs []string) []rbacv1.PolicyRule {
	rules = slices.Clone(rules)
	isTaken := func(verb string) bool { return slices.Contains(verbs, verb) }
	rules[index].Verbs = slices.DeleteFunc(slices.Clone(rules[index].Verbs), isTaken)
	return slices.DeleteFunc(rules, func(rule rbacv1.PolicyRule) bool { return len(rule.Verbs) == 0 })
}

// printRoles runs opvet. A Role without a namespace stands for the ClusterRole.
func printRoles(t *testing.T) (roles []rbacv1.Role) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", "run", "-C", "..", "./cmd/opvet",
		"rbac", "-C", "proofs", "-format=yaml", "./leastrole/...")
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "OPVET_CACHE=off"), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	t.Logf("%s", out)
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(out)); ; {
		var role rbacv1.Role
		err := decoder.Decode(&role)
		if errors.Is(err, io.EOF) {
			require.Len(t, roles, 2, "a ClusterRole, and a Role for leader election")
			return roles
		}
		require.NoError(t, err)
		require.Equal(t, role.Kind == "ClusterRole", role.Namespace == "")
		roles = append(roles, role)
	}
}

// startUnder gives the operator two Widgets, one of whose ConfigMaps is there already, and starts it.
func startUnder(test *testing.T, roles []rbacv1.Role) *trial {
	t := newTrial(test)
	home := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: leastrole.Namespace}}
	require.NoError(t, client.IgnoreAlreadyExists(t.admin.Create(t.Context(), home)))
	for _, role := range roles {
		t.grant(role.Namespace, role.Rules)
	}
	t.createConfigMap("adopted", nil)
	for _, name := range []string{"new", "adopted"} {
		t.create(&corev1.Secret{ObjectMeta: t.meta(name)})
		t.createWidget(name, widgetv1.WidgetSpec{Message: "hello", SecretName: name})
	}

	mgr, err := leastrole.NewManager(t.twinConfig, t.namespace)
	require.NoError(t, err)
	stopped := make(chan error, 1)
	go func() { stopped <- mgr.Start(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			assert.True(t, t.wasRefused(), "the manager failed: %v", err)
		}
	})
	return t
}

func (t *trial) wasRefused() bool {
	return slices.Contains(t.wire.statuses("", ""), http.StatusForbidden)
}

// repeatEvent has a Widget reconciled again although it has not changed, until an Event is patched.
func (t *trial) repeatEvent() {
	if t.widget("adopted").Status.Phase == "Ready" && len(t.wire.requests(http.MethodPatch, "/events/")) == 0 {
		t.patch(&corev1.ConfigMap{}, "adopted", `{"data": {"message": "changed"}}`)
	}
}

// isLeastRoleDone reports whether the Widgets are ready, and the Lease and both kinds of Event are written.
func (t *trial) isLeastRoleDone() bool {
	succeeded := func(method, path string) bool {
		return slices.ContainsFunc(t.wire.statuses(method, path), func(status int) bool { return status/100 == 2 })
	}
	return t.widget("new").Status.Phase == "Ready" && t.widget("adopted").Status.Phase == "Ready" &&
		t.configMapData("adopted")["message"] == "hello" &&
		succeeded(http.MethodPut, "/leases/") &&
		succeeded(http.MethodPost, "/api/v1/namespaces/"+leastrole.Namespace+"/events") &&
		succeeded(http.MethodPatch, "/apis/events.k8s.io/")
}
