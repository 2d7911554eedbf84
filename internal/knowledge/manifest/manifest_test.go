package manifest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/opvet/opvet/internal/knowledge/manifest"
	"github.com/opvet/opvet/internal/support/cache"
)

func module(files map[string]string) *manifest.Module {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return manifest.Of(tree)
}

const podReader = `kind: ClusterRole
metadata:
  name: reader
rules:
- apiGroups: [""]
  resources:
  - pods
  verbs: [get, list]
`

func TestEverySpellingOfARole(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(podReader)
	require.NoError(t, err)
	const rule = `{"apiGroups": [""], "resources": ["pods"], "verbs": ["get", "list"]}`
	for name, c := range map[string]struct {
		text string
		line int
	}{
		"block.yaml":  {podReader, 5},
		"crlf.yaml":   {strings.ReplaceAll("a: b\n---\n"+podReader, "\n", "\r\n"), 7},
		"bom.yml":     {"\ufeff" + podReader, 5},
		"utf16.yaml":  {utf16, 5},
		"tabs.json":   {"{\n\t\"kind\": \"ClusterRole\",\n\t\"rules\": [" + rule + "]\n}", 3},
		"list.yaml":   {"kind: List\nitems:\n- {kind: ClusterRole, rules: [" + rule + "]}", 3},
		"alias.yaml":  {"x: &r {verbs: [get, list]}\n'kind': ClusterRole\nrules:\n- {<<: *r, apiGroups: [''], resources: [pods]}", 4},
		"patch.yaml":  {"- op: add\n  path: /rules/-\n  value: " + rule, 3},
		"broken.yaml": {"a: [\n---\n" + podReader, 7},
		"chart.yaml": {`{{- if .Values.rbac }}
{{- /* a
comment */}}
{{- if .Values.namespaced }}
kind: Role
{{- else }}
kind: ClusterRole
{{- end }}
metadata:
  name: {{ include "name" . }}-manager
  labels:
    {{- include "labels" . | nindent 4 }}
rules:
- ` + rule + "\n{{- end }}", 14},
	} {
		roles := module(map[string]string{name: c.text}).Roles(".")
		require.Len(t, roles, 1, name)
		require.Len(t, roles[0].Rules, 1, name)
		got := roles[0].Rules[0]
		assert.Empty(t, roles[0].Unknown, name)
		assert.False(t, roles[0].Namespaced, name)
		assert.Equal(t, manifest.Rule{
			Place:  manifest.Place{File: name, Line: c.line, Col: got.Place.Col},
			Groups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get", "list"},
		}, got, name)
	}
}

func TestWhatCannotBeReadIsUnknown(t *testing.T) {
	for _, text := range []string{
		"kind: ClusterRole\nrules:\n{{ toYaml .Values.rules }}",
		"kind: ClusterRole\nrules: {{ .Values.rules | toJson }}",
		podReader + `{{- include "more" . }}`,
		podReader + "- apiGroups: [",
		podReader + "- verbs: {a: b}",
		"kind: ClusterRole\nrules:\n- &a {<<: *a, verbs: [get]}",
	} {
		roles := module(map[string]string{"role.yaml": text}).Roles(".")
		require.Len(t, roles, 1, text)
		assert.NotEmpty(t, roles[0].Unknown, text)
	}
}

func TestOnlyARoleIsUnknown(t *testing.T) {
	const linter = "rules:\n  - id: [\n    pattern: |\n      kind: ClusterRole\n      apiGroups: x\n      verbs: y\n"
	assert.Empty(t, module(map[string]string{"linter.yaml": linter}).Roles("."))
}

func TestRolesOfAProgram(t *testing.T) {
	role := func(name, more string) string { return strings.Replace(podReader, "reader", name+more, 1) + "---\n" }
	bind := func(kind, name string) string {
		return "kind: " + kind + "\nroleRef: {kind: ClusterRole, name: " + name + "}\n---\n"
	}
	m := module(map[string]string{
		"config/roles.yaml": role("manager", "") + role("local", "") + role("editor", "") +
			role("part", "\n  labels: {to: whole}") +
			role("whole", "\naggregationRule: {clusterRoleSelectors: [{matchLabels: {to: whole}}]}"),
		"config/bindings.yaml": bind("ClusterRoleBinding", "manager") + bind("RoleBinding", "local") +
			bind("ClusterRoleBinding", "whole"),
		"cmd/agent/main.go":   "package main",
		"cmd/agent/role.yaml": role("agent", "") + bind("ClusterRoleBinding", "agent"),
		"vendor/x/role.yaml":  role("manager", ""),
		"test/role.yaml":      role("manager", ""),
	})
	namespaced := func(program string) map[string]bool {
		found := map[string]bool{}
		for _, role := range m.Roles(program) {
			assert.NotContains(t, found, role.Name)
			found[role.Name] = role.Namespaced
		}
		return found
	}
	assert.Equal(t, map[string]bool{"manager": false, "local": true, "part": false, "whole": false}, namespaced("cmd"))
	assert.Contains(t, namespaced("cmd/agent"), "agent")
}

const widgets = `kind: CustomResourceDefinition
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgetry}
  versions:
  - name: v1
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        properties:
          spec:
            required: [size]
            additionalProperties: true
            properties:
              size: {type: integer}
              note: {type: string}
              ports:
                items:
                  properties:
                    protocol: {default: TCP}
  - name: v2
`

func TestCRD(t *testing.T) {
	m := module(map[string]string{
		"bundle/0.1.0/crd.yaml":     strings.Replace(widgets, "Cluster", "Namespaced", 1),
		"config/crd/bases/crd.yaml": "---\n" + widgets,
	})
	crd := m.CRD("example.com", "v1", "Widget")
	require.NotNil(t, crd)
	assert.Equal(t, manifest.Place{File: "config/crd/bases/crd.yaml", Line: 2, Col: 1}, crd.Place)
	assert.Equal(t, []string{"widgetry", "Cluster"}, []string{crd.Plural, crd.Scope})
	assert.True(t, crd.Version("").Status)
	assert.False(t, crd.Version("v2").Status)
	spec := crd.Version("v1").Schema.Field("Spec")
	assert.True(t, spec.Field("Size").IsAlwaysSet())
	assert.True(t, spec.Field("Ports", "Protocol").IsAlwaysSet())
	assert.False(t, spec.Field("Note").IsAlwaysSet())
	assert.Nil(t, spec.Field("Other", "Part"))
	assert.Equal(t, []string{"spec", "ports", "protocol"}, spec.Defaulted())
	assert.Nil(t, m.CRD("example.com", "v3", "Widget"))
	assert.Nil(t, m.CRD("other.com", "v1", "Widget"))
	assert.Nil(t, manifest.Of(nil).CRD("example.com", "v1", "Widget"))
}

func TestDigestFollowsOnlyWhatIsRead(t *testing.T) {
	t.Setenv("OPVET_CACHE", t.TempDir())
	dir, c := t.TempDir(), cache.Open("test")
	after := func(name, text string) *manifest.Module {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		return manifest.Open(dir, c)
	}
	first := after("crd.yaml", widgets)
	crd, digest := first.CRD("example.com", "v1", "Widget"), first.Digest()
	second := after("other.yaml", "kind: Service")
	assert.Equal(t, digest, second.Digest())
	assert.Equal(t, crd, second.CRD("example.com", "v1", "Widget"))
	assert.NotEqual(t, digest, after("role.yaml", podReader).Digest())
}
