package manifest

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	generator = regexp.MustCompile(`controller-gen|CONTROLLER_GEN`)
	// roleOption is the one without which controller-gen writes no role.
	roleOption = regexp.MustCompile(`rbac:(?:\S+,)?roleName`)
)

func isBuildFile(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	return slices.Contains([]string{"makefile", "justfile", "taskfile"}, stem) ||
		slices.Contains([]string{".mk", ".sh"}, path.Ext(name))
}

// SkipsRoleGeneration reports whether the build of the program in a folder runs controller-gen, but
// never for roles. Its RBAC markers are then only comments.
func (m *Module) SkipsRoleGeneration(program string) bool {
	runs := func(d document) bool { return d.RunsGenerator && !m.isForAnother(d.File, program) }
	return slices.ContainsFunc(m.documents(), runs) &&
		!slices.ContainsFunc(m.documents(), func(d document) bool { return d.GeneratesRoles })
}

// IsWhereGenerated reports whether the role is in the file that controller-gen writes by default.
func (r Role) IsWhereGenerated() bool { return path.Base(r.Place.File) == "role.yaml" && !r.Template }
