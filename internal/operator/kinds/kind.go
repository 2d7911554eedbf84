// Package kinds works out which kinds of Kubernetes object a value may have.
package kinds

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/library"
)

// Form is how objects are represented. Each form of a kind has an informer of its own.
type Form string

// The forms.
const (
	Typed        Form = "typed"
	Metadata     Form = "metadata"
	Unstructured Form = "unstructured"
)

// Kind is a kind of Kubernetes object in one form. A list has the kind of its items.
type Kind struct {
	Group, Version, Name string
	// HasGroup tells the core group from one that is not known.
	HasGroup bool
	Form     Form
	// Type is the Type.Named of a typed object.
	Type string
}

// String names the kind as kubectl does.
func (k Kind) String() string {
	if k.Group == "" {
		return k.Name
	}
	return k.Name + "." + k.Group
}

// Is reports whether the two may be the same kind, whatever their forms and versions.
func (k Kind) Is(other Kind) bool {
	return k.Name == other.Name && (k.Group == other.Group || !k.HasGroup || !other.HasGroup)
}

// GoType returns the Type.Named of the kind's objects in its form.
func (k Kind) GoType() string {
	switch k.Form {
	case Metadata:
		return library.Metadata
	case Unstructured:
		return library.Unstructured
	}
	return k.Type
}

// SharesInformer reports whether one informer may serve both kinds.
func (k Kind) SharesInformer(other Kind) bool {
	return k.Is(other) && k.Form == other.Form && (k.Version == other.Version || k.Version == "" || other.Version == "")
}

// Set is the kinds that a value may have.
type Set struct {
	List []Kind
	// Open is set when it may also have another.
	Open bool
}

// One returns the kind, if there is just one that the value can have.
func (ks Set) One() (Kind, bool) {
	if ks.Open || len(ks.List) != 1 {
		return Kind{}, false
	}
	return ks.List[0], true
}

// Has reports whether the kind is among those known, in any form.
func (ks Set) Has(k Kind) bool { return slices.ContainsFunc(ks.List, k.Is) }

func (ks *Set) add(k Kind) {
	if !slices.Contains(ks.List, k) {
		ks.List = append(ks.List, k)
	}
}

// Merge adds the other set.
func (ks *Set) Merge(other Set) {
	ks.Open = ks.Open || other.Open
	for _, k := range other.List {
		ks.add(k)
	}
}

// InForm returns the same kinds in a form.
func (ks Set) InForm(form Form) Set {
	changed := Set{Open: ks.Open}
	for _, k := range ks.List {
		if k.Form = form; form != Typed {
			k.Type = ""
		}
		changed.add(k)
	}
	return changed
}

// renamed returns the kinds with other names.
func (ks Set) renamed(rename func(string) string) Set {
	changed := Set{Open: ks.Open}
	for _, k := range ks.List {
		k.Name = rename(k.Name)
		changed.add(k)
	}
	return changed
}

func listOf(item string) string { return item + "List" }
func itemOf(list string) string { return strings.TrimSuffix(list, "List") }

// orOpen takes a set in which nothing was found for one that is not known.
func (ks Set) orOpen() Set {
	ks.Open = ks.Open || len(ks.List) == 0
	return ks
}

// HasCRD reports whether CustomResourceDefinition is among the kinds.
func HasCRD(kinds Set) bool { return slices.ContainsFunc(kinds.List, Kind.IsCRD) }

// NameOf names for a message the kind of an object, which may not be known.
func NameOf(kinds Set) string {
	if kind, ok := kinds.One(); ok {
		return kind.Name
	}
	return "object"
}
