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
	sameKind := b.RoleKind == role.Kind || isTemplated(b.RoleKind) || isTemplated(role.Kind)
	return sameKind && b.RoleName == role.Name && role.Kind != ""
}

// Roles lists the roles that the program in a folder of the module may run under. That leaves out
// those in another program's folder, and those that the module's bindings pass over, such as the
// roles that kubebuilder writes for the users of a kind.
func (m *Module) Roles(program string) (roles []Role) {
	isOthers := func(place Place) bool {
		home := m.programAround(place.File)
		return home != "" && !strings.HasPrefix(program+"/", home+"/")
	}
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
		if !slices.ContainsFunc(all.Roles, b.names) && !strings.Contains(b.RoleName, ":") {
			unmatched[path.Dir(b.Place.File)] = true
		}
	}
	for i, role := range all.Roles {
		if len(bindings[i]) == 0 && boundKinds[role.Kind] && !unmatched[path.Dir(role.Place.File)] {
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
