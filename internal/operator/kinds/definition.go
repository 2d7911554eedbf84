package kinds

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/manifest"
	"github.com/opvet/opvet/internal/operator/code"
)

// Schema is what a CRD says of a field.
type Schema = manifest.Schema

// Definition is what a project says of a custom kind.
type Definition struct {
	// Plural is empty where it is left to controller-gen's rules of English.
	Plural string
	// Namespaced and ClusterScoped are both unset if a template decides the scope.
	Namespaced, ClusterScoped bool
	// Status and Scale say which subresources it has.
	Status, Scale bool
	// Schema describes the whole object. It is nil without a CRD, and its methods accept that.
	Schema *Schema
	// FromCRD tells a CRD from the markers that one may be generated from.
	FromCRD bool
}

// Manifests returns the YAML and JSON files of the root package's module.
func (m *Resolver) Manifests() *manifest.Module {
	type key struct{}
	return code.Memo(m.Code, key{}, func() *manifest.Module { return manifest.Of(m.ModuleFiles) })
}

// Definition returns what the module's CRD says of a kind, or else the kubebuilder markers of its Go
// type. It reports false if there is neither, as for a built-in kind.
func (m *Resolver) Definition(kind Kind) (Definition, bool) {
	if kind.IsBuiltIn() {
		return Definition{}, false
	}
	type key struct{ Kind }
	found := code.Memo(m.Code, key{kind}, func() *Definition {
		if crd := m.Manifests().CRD(kind.Group, kind.Version, kind.Name); crd != nil {
			version := crd.Version(kind.Version)
			return &Definition{
				Plural: crd.Plural, Namespaced: crd.Scope == "Namespaced", ClusterScoped: crd.Scope == "Cluster",
				Status: version.Status, Scale: version.Scale, Schema: version.Schema, FromCRD: true,
			}
		}
		if decl := m.Decl(kind.Type); decl != nil {
			return definedByMarkers(decl.Markers)
		}
		return nil
	})
	if found == nil {
		return Definition{}, false
	}
	return *found, true
}

// definedByMarkers returns nil unless the markers are those of a type that a CRD is generated from.
func definedByMarkers(markers []string) *Definition {
	has := func(prefix string) bool {
		return slices.ContainsFunc(markers, func(marker string) bool { return strings.HasPrefix(marker, prefix) })
	}
	if !has("object:root") && !has("resource") && !has("subresource:") {
		return nil
	}
	d := &Definition{Status: has("subresource:status"), Scale: has("subresource:scale")}
	for _, marker := range markers {
		// +kubebuilder:resource:path=widgets,scope=Cluster
		arguments, isResource := strings.CutPrefix(marker, "resource:")
		if !isResource {
			continue
		}
		for argument := range strings.SplitSeq(arguments, ",") {
			name, value, _ := strings.Cut(argument, "=")
			switch value = strings.Trim(value, "\"` "); strings.TrimSpace(name) {
			case "path":
				d.Plural = value
			case "scope":
				d.ClusterScoped = value == "Cluster"
			}
		}
	}
	d.Namespaced = !d.ClusterScoped
	return d
}
