package kinds

import (
	"slices"

	"github.com/opvet/opvet/internal/knowledge/kubernetes"
)

// unlisted has none of the facts of a built-in kind.
var unlisted = &kubernetes.Kind{Generation: "unknown"}

func (k Kind) builtIn() *kubernetes.Kind {
	if known := kubernetes.Lookup(k.Group, k.Name); known != nil && k.HasGroup {
		return known
	}
	return unlisted
}

// IsBuiltIn reports whether kube-apiserver itself serves the kind.
func (k Kind) IsBuiltIn() bool { return k.HasGroup && kubernetes.IsBuiltIn(k.Group) }

// IsOffByDefault reports whether it is a built-in kind that has to be turned on with --runtime-config.
func (k Kind) IsOffByDefault() bool { return kubernetes.IsOffByDefault(k.Group, k.Version, k.Name) }

// Family names the groups that a cluster serves together with the kind's, or not at all.
func (k Kind) Family() string { return kubernetes.Family(k.Group) }

// HasNoGeneration reports whether metadata.generation stays 0, in every version of Kubernetes.
func (k Kind) HasNoGeneration() bool { return k.builtIn().Generation == "" }

// GenerationRisesWith reports whether a change of a metadata field, such as "Annotations", raises the generation.
func (k Kind) GenerationRisesWith(field string) bool {
	return slices.Contains(k.builtIn().RaisedBy, field)
}

// IsImmutable reports whether a field of a built-in kind, such as "Spec.Selector", is set only on creation.
func (k Kind) IsImmutable(path string) bool { return k.builtIn().IsImmutable(path) }

// IsPlentiful reports whether a cluster holds so many of the kind that caching them all hurts.
func (k Kind) IsPlentiful() bool { return k.builtIn().Plentiful }

// HoldsSettings reports whether objects of the kind are there to configure programs.
func (k Kind) HoldsSettings() bool { return k.builtIn().Settings }

// IsEvent reports whether the kind is a Kubernetes Event, which is written for people to read.
func (k Kind) IsEvent() bool { return k.IsBuiltIn() && k.Name == "Event" }

// IsReview reports whether its objects are questions to the server, which stores nothing.
func (k Kind) IsReview() bool { return kubernetes.IsReview(k.Group) }

// IsCRD reports whether the kind is CustomResourceDefinition.
func (k Kind) IsCRD() bool { return kubernetes.IsCRD(k.Group, k.Name) }

// Scope says whether the objects of a kind lie in namespaces.
type Scope uint8

// The scopes.
const (
	UnknownScope Scope = iota
	Namespaced
	ClusterScoped
)

// Scope returns the scope of a built-in kind, or of one that the project defines.
func (m *Resolver) Scope(kind Kind) Scope {
	definition, _ := m.Definition(kind)
	switch builtIn := kind.builtIn(); {
	case builtIn.ClusterScoped, definition.ClusterScoped:
		return ClusterScoped
	case builtIn != unlisted, definition.Namespaced:
		return Namespaced
	}
	return UnknownScope
}

// HasSubresource reports whether a kind has a subresource such as "status", and whether that is known:
// from the table of built-in kinds, from the project's CRD, or from the markers that it is generated from.
func (m *Resolver) HasSubresource(kind Kind, name string) (has, known bool) {
	if builtIn := kind.builtIn(); builtIn != unlisted {
		return slices.Contains(builtIn.Subresources, name), true
	}
	definition, known := m.Definition(kind)
	return name == "status" && definition.Status || name == "scale" && definition.Scale, known
}

// Plurals returns the names that a kind's resource may have: one if it is known, and else the usual one first.
func (m *Resolver) Plurals(kind Kind) []string {
	if builtIn := kind.builtIn(); builtIn != unlisted {
		return []string{builtIn.Resource}
	}
	if definition, _ := m.Definition(kind); definition.Plural != "" {
		return []string{definition.Plural}
	}
	return kubernetes.Plurals(kind.Name)
}
