package rbac_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/summary"
)

var (
	pods      = rbac.Resource{Names: []string{"pods"}}
	evictions = rbac.Resource{Names: []string{"pods"}, Subresource: "eviction"}
	networks  = rbac.Resource{Group: "example.com", Names: []string{"virtualnetworks"}}
)

func rule(arguments string) rbac.Rule {
	return rbac.Parse(summary.Marker{Text: "// +kubebuilder:rbac:" + arguments, Pos: summary.Pos{Line: 1, Col: 1}})
}

func TestMarkers(t *testing.T) {
	for _, c := range []struct {
		arguments string
		resource  rbac.Resource
		missing   []string
	}{
		{`groups="",resources=pods,verbs=get`, pods, []string{"list"}},
		{`verbs=get;list,resources=nodes;pods,groups=core`, pods, nil},
		{`groups=,resources=pods,verbs=get;list;`, pods, nil},
		{`groups={"",apps},resources={pods},verbs={"get", "list"}`, pods, nil},
		{`groups=*,resources=*,verbs="*"`, evictions, nil},
		{`groups="",resources=*/eviction,verbs=list`, evictions, []string{"get"}},
		{`groups="",resources=pods,verbs=*`, evictions, []string{"get", "list"}},
		{`groups=apps,resources=pods,verbs=*`, pods, []string{"get", "list"}},
		{`groups=example.com,resources=virtual-networks,verbs=get;list`, networks, nil},
		{`urls=/metrics,verbs=get`, pods, []string{"get", "list"}},
		{`groups={"`, pods, []string{"get", "list"}},
		{``, pods, []string{"get", "list"}},
	} {
		assert.ElementsMatch(t, c.missing, rbac.Missing([]rbac.Rule{rule(c.arguments)}, c.resource, []string{"get", "list"}), c.arguments)
	}
}

func TestGrantWidensNothingElse(t *testing.T) {
	const added = "\n// +kubebuilder:rbac:" + `groups="",resources=pods,verbs=list;watch`
	for before, after := range map[string]string{
		`groups="",resources=pods,verbs=get`:                  `groups="",resources=pods,verbs=get;list;watch`,
		`verbs=get;,groups="",resources=pods`:                 `verbs=get;list;watch;,groups="",resources=pods`,
		`groups="",resources=pods;nodes,verbs=get`:            `groups="",resources=pods;nodes,verbs=get` + added,
		`groups="",resources=pods,verbs={get}`:                `groups="",resources=pods,verbs={get}` + added,
		`groups="",namespace=system,resources=pods,verbs=get`: "",
	} {
		r := rule(before)
		at, text, ok := r.Grant(pods, []string{"list", "watch"})
		if assert.Equal(t, after != "", ok, before) && ok {
			assert.Equal(t, rule(after).Text, r.Text[:at.Col-1]+text+r.Text[at.Col-1:])
		}
	}
}

func TestManifests(t *testing.T) {
	const everything = "rules:\n- apiGroups: ['*']\n  resources: ['*']\n  verbs: ['*']\n"
	rules := rbac.InManifests(fstest.MapFS{
		"chart/templates/role.yaml": {Data: []byte(`kind: ClusterRole
metadata:
  name: {{ .Release.Name }}
rules:
  - apiGroups:
      - ""
    resources:
      {{- if .Values.drain }}
      - pods # to drain nodes
      {{- end }}
    resourceNames:
      - update
    verbs:
      - get
  - verbs: ["create",
            "delete"]
    apiGroups: [""]
    resources: [nodes, pods/eviction]
---
metadata:
  name: network-editor-role
` + everything)},
		"vendor/other/role.yaml": {Data: []byte(everything)},
		"role.txt":               {Data: []byte(everything)},
	})
	verbs := []string{"get", "create", "update", "delete"}
	assert.Equal(t, verbs[1:], rbac.Missing(rules, pods, verbs))
	assert.Equal(t, []string{"get", "update"}, rbac.Missing(rules, evictions, verbs))
	assert.Equal(t, verbs, rbac.Missing(rules, networks, verbs))
}
