package rbac_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/summary"
)

const lead = "// +kubebuilder:rbac:"

var (
	pods      = rbac.ParseResource("", "pods")
	evictions = rbac.ParseResource("", "pods/eviction")
	networks  = rbac.Resource{Group: "example.com", Names: []string{"virtualnetworks", "virtualnetworkses"}}
)

func rule(arguments string) rbac.Rule {
	return rbac.Parse(summary.Marker{Text: lead + arguments, Pos: summary.Pos{Line: 1, Col: 1}})
}

func TestMarkers(t *testing.T) {
	both := []string{"get", "list"}
	for _, c := range []struct {
		arguments string
		resource  rbac.Resource
		missing   []string
	}{
		{`groups="",resources=pods,verbs=get`, pods, []string{"list"}},
		{`verbs=get;list,resources=nodes;pods,groups=core`, pods, nil},
		{`groups="",resources=pods,verbs=get;list;`, pods, nil},
		{`groups={"",apps},resources={pods},verbs={"get", "list"}`, pods, nil},
		{`groups=*,resources=*,verbs="*"`, evictions, nil},
		{`groups="",resources="*/eviction",verbs=list`, evictions, []string{"get"}},
		{`groups="",resources="*/eviction",verbs=*`, pods, both},
		{`groups="",resources=pods,verbs=*`, evictions, both},
		{`groups="",resources=pods,verbs="get;list"`, pods, both},
		{`groups=apps,resources=pods,verbs=*`, pods, both},
		{`groups=example.com,resources=virtual-networks,verbs=get;list`, networks, nil},
		{`urls=/metrics,verbs=get`, pods, both},
		{`groups={"`, pods, both},
		{``, pods, both},
	} {
		wanted := rbac.Permission{Resource: c.resource, Verbs: both}
		assert.ElementsMatch(t, c.missing, wanted.Missing([]rbac.Rule{rule(c.arguments)}), c.arguments)
	}
}

func TestIgnoredMarkers(t *testing.T) {
	const text = `+kubebuilder:rbac:groups="",resources=pods,verbs=get`
	assert.Empty(t, rbac.Parse(summary.Marker{Text: "//" + text}).Ignored)
	assert.NotEmpty(t, rbac.Parse(summary.Marker{Text: "/* " + text + " */"}).Ignored)
	assert.NotEmpty(t, rbac.Parse(summary.Marker{Text: "// " + text, Attached: true}).Ignored)
}

func TestNarrowRules(t *testing.T) {
	list := rbac.Permission{Resource: pods, Verbs: []string{"list"}}
	everywhere, every := list, list
	everywhere.ClusterWide, every.AllNames = true, true

	local := rule(`groups="",namespace=system,resources=pods,verbs=list`)
	assert.True(t, local.Serves(list, "list"))
	assert.False(t, local.Serves(everywhere, "list"))

	named := rule(`groups="",resources=pods,resourceNames=web,verbs=list`)
	assert.True(t, named.Serves(list, "list"))
	assert.False(t, named.Serves(every, "list"))
}

func TestAPrintedMarkerReadsBack(t *testing.T) {
	for _, arguments := range []string{
		`groups="",resources=pods;pods/log,verbs=get;list`,
		`groups=*,namespace=system,resources=*/scale,resourceNames="a:b",verbs=*`,
		`urls="/debug/*",verbs=get`,
	} {
		assert.Equal(t, lead+arguments, "// "+rule(arguments).String())
	}
}

func TestExtendWidensNothingElse(t *testing.T) {
	const added = "\n" + lead + `groups="",resources=pods,verbs=list;watch`
	for before, after := range map[string]string{
		`groups="",resources=pods,verbs=get`:       `groups="",resources=pods,verbs=get;list;watch`,
		`verbs=get;,groups="",resources=pods`:      `verbs=get;list;watch;,groups="",resources=pods`,
		`groups="",resources=pods;nodes,verbs=get`: `groups="",resources=pods;nodes,verbs=get` + added,
		`groups="",resources=pods,verbs={get}`:     `groups="",resources=pods,verbs={get}` + added,
	} {
		r := rule(before)
		at, text := r.Extend(pods.Rule([]string{"list", "watch"}, ""))
		assert.Equal(t, lead+after, r.Marker[:at.Col-1]+text+r.Marker[at.Col-1:])
	}
}
