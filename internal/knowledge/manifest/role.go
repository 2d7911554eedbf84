package manifest

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/support/cache"
)

// Role is a Role or a ClusterRole. Rules that stand in another document, such as a kustomize patch,
// a chart's values or an OLM bundle, make a Role with no Kind.
type Role struct {
	Place                 Place
	Kind, Name, Namespace string
	Labels                map[string]string
	// Aggregates are the labels of the ClusterRoles whose rules it takes over.
	Aggregates []map[string]string
	Rules      []Rule
	// Unknown says why it may have further rules.
	Unknown string
	// Template is set if it stands in a Helm template, whose every branch is taken.
	Template bool
	// Namespaced is set if it holds only in some namespaces.
	Namespaced bool
	// Accounts are the service accounts that it is bound to.
	Accounts []string
}

// Rule is one entry of a role.
type Rule struct {
	Place         Place    `yaml:"-"`
	Groups        []string `yaml:"apiGroups"`
	Resources     []string
	Verbs         []string
	ResourceNames []string `yaml:"resourceNames"`
	URLs          []string `yaml:"nonResourceURLs"`
}

// access is the roles and bindings of a module, as written.
type access struct {
	Roles    []Role
	Bindings []binding
}

func (m *Module) readAccess() access {
	return cached(m.cache, cache.NewHash().Text("roles").Key(m.Digest()).Sum(), func() (all access) {
		for _, d := range m.documents() {
			if d.HasAccess && !isForTests(d.File) && !release.MatchString(d.File) {
				text, err := m.text(d)
				all.add(d, text, err)
			}
		}
		return all
	})
}

func (a *access) add(d document, text []byte, readErr error) {
	roots, fragments, err := parse(text)
	if err = cmp.Or(readErr, err); err != nil {
		isRole := roleKind.Match(text) && bytes.Contains(text, []byte("rules"))
		if readErr != nil || isRole || roleStart.Match(text) {
			a.Roles = append(a.Roles, Role{Place: Place{d.File, d.Line, 1}, Unknown: "it cannot be read as YAML"})
		}
		return
	}
	first := len(a.Roles)
	for _, root := range roots {
		for _, object := range objects(root) {
			a.addObject(d, object, fragments)
		}
	}
	for i := first; i < len(a.Roles); i++ {
		a.Roles[i].Template = bytes.Contains(text, []byte("{{")) || strings.Contains("/"+d.File, "/templates/")
	}
}

// A linter's configuration has "rules" too, and may quote a role, but not at the margin.
var (
	roleKind  = regexp.MustCompile(`(?m)^(?:- |  |[ \t]*")?kind["']?[ \t]*:\s*["']?(?:ClusterRole|Role|List|\{\{)`)
	roleStart = regexp.MustCompile(`(?m)^(?:rules:\s+)?- apiGroups`)
)

type writtenObject struct {
	Kind     string
	Metadata struct {
		Name, Namespace string
		Labels          yaml.Node
	}
	Rules           yaml.Node
	AggregationRule struct {
		Selectors []struct {
			Labels map[string]string `yaml:"matchLabels"`
		} `yaml:"clusterRoleSelectors"`
	} `yaml:"aggregationRule"`
	RoleRef  *struct{ Kind, Name string } `yaml:"roleRef"`
	Subjects yaml.Node
}

const templatedRules = "a template supplies its rules"

func (a *access) addObject(d document, node *yaml.Node, fragments []int) {
	var object writtenObject
	err := node.Decode(&object)
	mayBeRole := IsTemplated(object.Kind) && !object.Rules.IsZero()
	isRole := object.Kind == "Role" || object.Kind == "ClusterRole" || mayBeRole
	role := Role{Place: d.place(node)}
	switch {
	case object.RoleRef != nil:
		a.Bindings = append(a.Bindings, object.binding(role.Place))
		return
	case !isRole:
		if role.collect(d, node); len(role.Rules) > 0 {
			a.Roles = append(a.Roles, role)
		}
		return
	case err != nil:
		role.Unknown = "it is not a valid role"
	}
	role.Kind, role.Name, role.Namespace = object.Kind, object.Metadata.Name, object.Metadata.Namespace
	_ = object.Metadata.Labels.Decode(&role.Labels) // a template may supply them
	for _, selector := range object.AggregationRule.Selectors {
		role.Aggregates = append(role.Aggregates, selector.Labels)
	}
	var rules []yaml.Node
	if object.Rules.Decode(&rules) != nil || isFilledIn(node, fragments) {
		role.Unknown = templatedRules
	}
	for i := range rules {
		role.addRule(d, &rules[i])
	}
	a.Roles = append(a.Roles, role)
}

// isFilledIn reports whether a template puts YAML under the key "rules", or after an object that has none.
func isFilledIn(object *yaml.Node, fragments []int) bool {
	return slices.ContainsFunc(fragments, func(line int) bool {
		under, hasRules := "", false
		for pair := range slices.Chunk(object.Content, 2) {
			if pair[0].Line < line {
				under = pair[0].Value
			}
			hasRules = hasRules || pair[0].Value == "rules" || pair[0].Value == "aggregationRule"
		}
		return under == "rules" || !hasRules
	})
}

func (r *Role) addRule(d document, node *yaml.Node) {
	rule := Rule{Place: d.place(node)}
	if node.Decode(&rule) != nil {
		r.Unknown = "one of its rules cannot be read"
		return
	}
	// What a template puts in may be anything.
	for _, names := range [][]string{rule.Groups, rule.Resources, rule.Verbs} {
		for i, name := range names {
			if IsTemplated(name) {
				names[i] = Any
			}
		}
	}
	r.Rules = append(r.Rules, rule)
}

// Any stands in a rule for a group, resource or verb that a template supplies.
const Any = "?"

// collect takes the rules from anywhere in a document.
func (r *Role) collect(d document, node *yaml.Node) {
	var rule Rule
	isRule := node.Kind == yaml.MappingNode && slices.ContainsFunc(node.Content, func(key *yaml.Node) bool {
		return key.Value == "verbs"
	})
	if isRule && node.Decode(&rule) == nil && len(rule.Groups) > 0 && len(rule.Resources) > 0 {
		r.addRule(d, node)
		return
	}
	for _, child := range node.Content {
		r.collect(d, child)
	}
}
