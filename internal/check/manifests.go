package check

import (
	"os"
	"slices"
	"sync"

	"github.com/opvet/opvet/internal/knowledge/rbac"
)

// WithoutGranted drops the findings about permissions that a role in the module's manifests grants.
// Drivers call it on a unit's findings, cached or not, since those depend on Go source alone.
func WithoutGranted(findings []Finding, moduleDir string) []Finding {
	rules := sync.OnceValue(func() []rbac.Rule { return rbac.InManifests(os.DirFS(moduleDir)) })
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Lacks != nil && f.Lacks.GrantedBy(rules()) })
}
