package usage

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

const (
	unknownRules = "the rules of a role that is written or bound here are not known"
	mayHandOut   = "the program may hand this rule out in a role"
)

// delegatedNeeds lists what a program needs to write roles and bindings: the server lets nobody hand
// out a permission that they do not hold.
func (m *Model) delegatedNeeds(others []Need) (needs []Need) {
	var writes []Need
	for _, need := range others {
		isWrite := slices.ContainsFunc([]string{"create", "update", "patch"}, func(verb string) bool {
			return slices.Contains(need.Verbs, verb)
		})
		mayBeRBAC := need.Resource.Group == rbac.Group || need.Resource.Names[0] == rbac.Unknown
		if isWrite && mayBeRBAC && need.Resource.Subresource == "" {
			writes = append(writes, need)
		}
	}
	if len(writes) == 0 {
		return nil
	}
	// Whatever the way from a rule to a request, each rule in the program may be handed out.
	m.eachRunnable(func(at flow.Ref) {
		if isLiteral(at, rbac.PolicyRule) {
			needs = append(needs, m.ruleNeeds(Need{At: at, Doubt: mayHandOut}, at.Whole())...)
		}
	})
	written := map[string]bool{}
	for _, write := range writes {
		if name := write.Resource.Names[0]; name == "roles" || name == "clusterroles" {
			needs = append(needs, m.roleNeeds(write, written)...)
		}
	}
	for _, write := range writes {
		switch write.Resource.Names[0] {
		case "rolebindings", "clusterrolebindings":
			needs = append(needs, m.bindingNeeds(write, written)...)
		case rbac.Unknown:
			needs = append(needs, anyRule(write))
		}
	}
	return needs
}

func isLiteral(at flow.Ref, named string) bool {
	in := at.Instr()
	setsField := func(use flow.Ref) bool { return use.Instr().Op == summary.FieldAddr }
	isAssigned := func(use flow.Ref) bool { return use.Instr().Op == summary.Store && use.Arg(0) == at }
	switch {
	case in.Type.Named != named:
		return false
	case in.Op == summary.Alloc: // but not: for _, rule := range rules { use(&rule) }
		return slices.ContainsFunc(code.Users(at), setsField) && !slices.ContainsFunc(code.Users(at), isAssigned)
	}
	return in.Op == summary.Composite
}

// anyRule is the need of a write that may hand out anything, provided that it is allowed at all.
func anyRule(write Need) Need {
	provided := write.Resource
	provided.Group = rbac.Group
	return Need{
		At: write.At, Resource: rbac.Anything, Verbs: []string{rbac.Unknown}, Cause: ByDelegation,
		Doubt: unknownRules, Provided: &provided,
	}
}

// roleNeeds lists the rules of the role that a request writes, and notes its name in written.
func (m *Model) roleNeeds(write Need, written map[string]bool) (needs []Need) {
	request, _ := m.Requests.Of(write.At)
	if !request.Object.Valid() {
		return []Need{anyRule(write)}
	}
	for _, name := range m.namesOf(request.Object.Select(flow.Field("ObjectMeta"), flow.Field("Name"))) {
		written[name] = true
	}
	rules := m.Origins(request.Object.Select(flow.Field("Rules"), flow.Elem))
	// Rules that come from no literal were decoded, or read from the cluster.
	if len(rules) == 0 && slices.Contains(write.Verbs, "create") && !request.Mutate.Valid() {
		return []Need{anyRule(write)}
	}
	for _, rule := range rules {
		if !isLiteral(rule.Ref, rbac.PolicyRule) {
			return append(needs, anyRule(write))
		}
		need := Need{At: rule.Ref, Doubt: write.Doubt, ClusterWide: write.ClusterWide}
		needs = append(needs, m.ruleNeeds(need, rule.Value)...)
	}
	return needs
}

// namesOf lists the constants that a name may be, with "" for any that is computed.
func (m *Model) namesOf(name flow.Value) []string {
	names, all := m.Strings(name)
	if !all || len(names) == 0 {
		return append(names, "")
	}
	return names
}

// bindingNeeds lists the rules of the role that a binding refers to, unless the program writes that role itself.
func (m *Model) bindingNeeds(write Need, written map[string]bool) (needs []Need) {
	request, _ := m.Requests.Of(write.At)
	if !request.Object.Valid() {
		return []Need{anyRule(write)}
	}
	for _, name := range m.namesOf(request.Object.Select(flow.Field("RoleRef"), flow.Field("Name"))) {
		if written[name] {
			continue
		}
		rules, all := m.Kinds.Manifests().Role(name)
		if !all || name == "" {
			needs = append(needs, anyRule(write))
		}
		for _, rule := range rules {
			need := Need{At: write.At, Doubt: write.Doubt, ClusterWide: write.ClusterWide}
			needs = append(needs, spread(need, rule.Groups, rule.Resources, rule.Verbs)...)
		}
	}
	return needs
}

// textsOf lists the constants that a text may be, with Unknown for any that is computed.
func (m *Model) textsOf(text flow.Value) (texts []string) {
	for _, origin := range m.AllOrigins(text) {
		switch in := origin.Instr(); {
		case in.Type.Class == summary.String && (in.Op == summary.Const || in.Op == summary.Zero):
			texts = append(texts, in.Name)
		case !origin.IsUnset():
			known, all := m.Strings(origin.Value)
			if texts = append(texts, known...); !all {
				texts = append(texts, rbac.Unknown)
			}
		case slices.ContainsFunc(slices.Collect(origin.Route()), isFieldRead):
			texts = append(texts, rbac.Unknown) // Resources: []string{config.Name}, where config is decoded
		}
	}
	return texts
}

func isFieldRead(step flow.Ref) bool {
	op := step.Instr().Op
	return (op == summary.FieldAddr || op == summary.FieldValue) && step.Instr().Owner != rbac.PolicyRule
}

func (m *Model) ruleNeeds(base Need, rule flow.Value) []Need {
	list := func(field string) []string { return m.textsOf(rule.Select(flow.Field(field), flow.Elem)) }
	groups := list("APIGroups")
	if len(groups) == 0 {
		groups = []string{""} // a list of one zero value may leave no trace
	}
	return spread(base, groups, list("Resources"), list("Verbs"))
}

// spread gives a need for each group and resource of a rule.
func spread(base Need, groups, resources, verbs []string) (needs []Need) {
	for _, group := range groups {
		for _, path := range resources {
			need := base
			need.Resource, need.Verbs, need.Cause = rbac.ParseResource(group, path), verbs, ByDelegation
			if path == rbac.Unknown {
				need.Resource.Subresource = rbac.Unknown
			}
			if !need.Resource.IsKnown() || slices.Contains(verbs, rbac.Unknown) {
				need.Doubt = cmp.Or(need.Doubt, unknownRules)
			}
			needs = append(needs, need)
		}
	}
	return needs
}

// Reviewed lists the resources that a binary may put to the server in an access review.
func (m *Model) Reviewed() []rbac.Rule {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (rules []rbac.Rule) {
		if !slices.ContainsFunc(m.Needs(), func(need Need) bool { return need.Resource.Group == rbac.ReviewGroup }) {
			return nil
		}
		m.eachRunnable(func(at flow.Ref) {
			if !isLiteral(at, rbac.ResourceAttributes) {
				return
			}
			texts := func(field string) []string { return m.textsOf(at.Select(flow.Field(field))) }
			isUnknown := func(name string) bool { return name == rbac.Unknown }
			rules = append(rules, rbac.Rule{
				Groups: append(texts("Group"), ""), Resources: slices.DeleteFunc(texts("Resource"), isUnknown),
			})
		})
		return rules
	})
}
