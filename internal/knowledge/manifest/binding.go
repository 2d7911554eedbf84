package manifest

import (
	"path"
	"slices"
	"strings"
)

// binding is a RoleBinding or a ClusterRoleBinding.
type binding struct {
	Place              Place
	RoleKind, RoleName string
	Namespaced         bool
	Accounts           []string
}

func (o writtenObject) binding(place Place) binding {
	b := binding{Place: place, RoleKind: o.RoleRef.Kind, RoleName: o.RoleRef.Name, Namespaced: o.Kind == "RoleBinding"}
	var subjects []struct{ Kind, Name string }
	_ = o.Subjects.Decode(&subjects) // a template may supply them
	for _, subject := range subjects {
		if subject.Kind == "ServiceAccount" {
			b.Accounts = append(b.Accounts, subject.Name)
		}
	}
	return b
}

func (b binding) names(role Role) bool {
	sameKind := b.RoleKind == role.Kind || IsTemplated(b.RoleKind) || IsTemplated(role.Kind)
	return sameKind && b.RoleName == role.Name && role.Kind != ""
}

// Roles lists the roles that the program in a folder of the module may run under. That leaves out
// those in another program's folder, and those that the module's bindings pass over, such as the
// roles that kubebuilder writes for the users of a kind.
func (m *Module) Roles(program string) (roles []Role) {
	isOthers := func(place Place) bool { return m.isForAnother(place.File, program) }
	all := m.access()
	all.Roles = slices.DeleteFunc(slices.Clone(all.Roles), func(r Role) bool { return isOthers(r.Place) })
	all.Bindings = slices.DeleteFunc(slices.Clone(all.Bindings), func(b binding) bool { return isOthers(b.Place) })

	bindings, boundKinds := make([][]binding, len(all.Roles)), map[string]bool{}
	for i, role := range all.Roles {
		bindings[i] = all.bindingsOf(role, map[string]bool{})
		boundKinds[role.Kind] = boundKinds[role.Kind] || len(bindings[i]) > 0
	}
	// A binding whose role is not found may mean any beside it, under a name that a tool completes.
	unmatched := map[string]bool{}
	for _, b := range all.Bindings {
		switch role, isBuiltIn := builtInRoles[b.RoleName]; {
		case slices.ContainsFunc(all.Roles, b.names):
		case isBuiltIn && len(b.Accounts) > 0:
			role.Place, role.Name, role.Namespaced, role.Accounts = b.Place, b.RoleName, b.Namespaced, b.Accounts
			roles = append(roles, role)
		case !isBuiltIn && !strings.Contains(b.RoleName, ":"):
			unmatched[path.Dir(b.Place.File)] = true
		}
	}
	for i, role := range all.Roles {
		isPassedOver := boundKinds[role.Kind] && !unmatched[path.Dir(role.Place.File)]
		if len(bindings[i]) == 0 && (isPassedOver || role.isForUsers()) {
			continue
		}
		isClusterWide := slices.ContainsFunc(bindings[i], func(b binding) bool { return !b.Namespaced })
		role.Namespaced = role.Kind == "Role" || len(bindings[i]) > 0 && !isClusterWide
		for _, b := range bindings[i] {
			role.Accounts = append(role.Accounts, b.Accounts...)
		}
		roles = append(roles, role)
	}
	return roles
}

// builtInRoles are those of Kubernetes' own that programs are bound to.
var builtInRoles = func() map[string]Role {
	unlisted := Role{Unknown: "it binds a role of Kubernetes' own"}
	rule := func(group, resource string, verbs ...string) Rule {
		return Rule{Groups: []string{group}, Resources: []string{resource}, Verbs: verbs}
	}
	return map[string]Role{
		"cluster-admin": unlisted, "admin": unlisted, "edit": unlisted, "view": unlisted,
		"system:auth-delegator": {Rules: []Rule{
			rule("authentication.k8s.io", "tokenreviews", "create"),
			rule("authorization.k8s.io", "subjectaccessreviews", "create"),
		}},
		"extension-apiserver-authentication-reader": {Rules: []Rule{rule("", "configmaps", "get", "list", "watch")}},
	}
}()

// isForUsers reports whether a role is one that kubebuilder writes for people, or that extends theirs.
func (r Role) isForUsers() bool {
	return slices.ContainsFunc([]string{"admin", "editor", "viewer"}, func(user string) bool {
		verb := strings.TrimSuffix(strings.TrimSuffix(user, "or"), "er")
		isAggregated := r.Labels["rbac.authorization.k8s.io/aggregate-to-"+verb] != ""
		return isAggregated || strings.HasSuffix(r.Name, "-"+user+"-role")
	})
}

// Role returns the rules of the roles of that name, whoever they are bound to, and whether that is all of them.
func (m *Module) Role(name string) (rules []Rule, all bool) {
	if builtIn, ok := builtInRoles[name]; ok {
		return builtIn.Rules, builtIn.Unknown == ""
	}
	all = true
	for _, role := range m.access().Roles {
		if role.Name == name {
			rules, all = append(rules, role.Rules...), all && role.Unknown == "" && role.Aggregates == nil
		}
	}
	return rules, all && len(rules) > 0
}

// bindingsOf lists the bindings of a role, and of the roles that aggregate it.
func (a access) bindingsOf(role Role, seen map[string]bool) (found []binding) {
	seen[role.Name] = true
	for _, b := range a.Bindings {
		if b.names(role) {
			found = append(found, b)
		}
	}
	for _, other := range a.Roles {
		if !seen[other.Name] && slices.ContainsFunc(other.Aggregates, role.hasLabels) {
			found = append(found, a.bindingsOf(other, seen)...)
		}
	}
	return found
}

func (r Role) hasLabels(wanted map[string]string) bool {
	for key, value := range wanted {
		if r.Labels[key] != value {
			return false
		}
	}
	return r.Kind == "ClusterRole"
}
