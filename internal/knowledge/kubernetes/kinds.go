// Package kubernetes is what opvet knows about Kubernetes itself: its built-in kinds, which kinds.yaml
// lists, and the names of groups and resources.
package kubernetes

import (
	_ "embed" // for the table
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Kind is a kind that kube-apiserver itself serves.
type Kind struct {
	Group, Name, Resource string `yaml:"-"`

	ClusterScoped bool `yaml:"cluster"`
	// Generation is empty if metadata.generation stays 0. It is "spec" if a change of the spec raises it,
	// "fixed" if it stays 1, "since 1.N" if clusters before that version keep it 0, or "unknown".
	Generation string `yaml:"generation"`
	// RaisedBy are the fields of the metadata whose changes raise the generation too.
	RaisedBy     []string `yaml:"raised-by"`
	Subresources []string `yaml:"subresources"`
	// Immutable are the Go paths of the fields that are set only on creation, and Mutable the exceptions below them.
	Immutable []string `yaml:"immutable"`
	Mutable   []string `yaml:"mutable"`
	// Plentiful is set if a cluster holds so many that caching them all hurts.
	Plentiful bool `yaml:"plentiful"`
	// Settings is set if its objects are there to configure programs.
	Settings bool `yaml:"settings"`
	// BetaOff is set if its beta versions came after Kubernetes 1.24, and so are off by default.
	BetaOff bool `yaml:"beta-off"`
}

type group struct {
	Name string `yaml:"group"`
	// Package is its folder in k8s.io/api, if it has one.
	Package string           `yaml:"package"`
	BetaOff bool             `yaml:"beta-off"`
	Kinds   map[string]*Kind `yaml:"kinds"`
}

//go:embed kinds.yaml
var table []byte

var groups = sync.OnceValue(func() map[string]group {
	var list []group
	if err := yaml.Unmarshal(table, &list); err != nil {
		panic(err) // the file is part of the program
	}
	byName := map[string]group{}
	for _, g := range list {
		byName[g.Name] = g
		for name, kind := range g.Kinds {
			kind.Group, kind.Name, kind.Resource = g.Name, name, Plurals(name)[0]
		}
	}
	return byName
})

// Lookup returns a built-in kind, or nil.
func Lookup(group, kind string) *Kind { return groups()[group].Kinds[kind] }

// ByResource returns the built-in kind of a resource such as "pods", or nil.
func ByResource(group, resource string) *Kind {
	for _, kind := range groups()[group].Kinds {
		if kind.Resource == resource {
			return kind
		}
	}
	return nil
}

// IsBuiltIn reports whether kube-apiserver itself serves the group.
func IsBuiltIn(group string) bool {
	_, ok := groups()[group]
	return ok
}

// IsOffByDefault reports whether a built-in API has to be turned on with --runtime-config.
func IsOffByDefault(group, version, kind string) bool {
	if strings.Contains(version, "beta") {
		known := Lookup(group, kind)
		return groups()[group].BetaOff || known != nil && known.BetaOff
	}
	return IsBuiltIn(group) && strings.Contains(version, "alpha")
}

// IsImmutable reports whether a field, given as a Go path such as "Spec.Selector", is set only on creation.
func (k *Kind) IsImmutable(path string) bool {
	holds := func(field string) bool { return path == field || strings.HasPrefix(path, field+".") }
	return slices.ContainsFunc(k.Immutable, holds) && !slices.ContainsFunc(k.Mutable, holds)
}

const apiModule = "k8s.io/api/"

// InClientGoScheme reports whether client-go's scheme registers the package's types.
func InClientGoScheme(pkg string) bool { return strings.HasPrefix(pkg, apiModule) }

// GroupOfPackage returns the group and version of one of Kubernetes' own API packages, by its path.
func GroupOfPackage(pkg string) (group, version string, known bool) {
	if rest, ok := strings.CutPrefix(pkg, apiModule); ok {
		folder, version, _ := strings.Cut(rest, "/")
		for _, g := range groups() {
			if g.Package == folder {
				return g.Name, version, true
			}
		}
	}
	return "", "", false
}

// PackageOfGroup returns the package in k8s.io/api that declares a group's types, or "".
func PackageOfGroup(group, version string) string {
	if folder := groups()[group].Package; folder != "" && version != "" {
		return apiModule + folder + "/" + version
	}
	return ""
}
