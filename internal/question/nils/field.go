package nils

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/kinds"
)

// FieldName is the last name of the Path.
func (u Unset) FieldName() string { return u.field.Name }

// MapType spells the type of the map that is written to, if that takes no import.
func (u Unset) MapType() (string, bool) {
	name := strings.ReplaceAll(u.At.Arg(0).Instr().Type.Name, "uint8", "byte")
	return name, !strings.Contains(name, ".")
}

// IsLabels reports whether the part is the labels of the object itself.
func (u Unset) IsLabels() bool { return u.Path == "Labels" }

// IsData reports whether the part is the data of a ConfigMap or a Secret.
func (u Unset) IsData() bool { return u.Path == "Data" }

// IsInSpecOrStatus reports whether the part lies in the object's spec or status.
func (u Unset) IsInSpecOrStatus() bool {
	first, _, _ := strings.Cut(u.Path, ".")
	return first == library.SpecField || first == library.StatusField
}

// IsAlwaysStored reports whether Kubernetes itself sees to it that a stored object has the part.
func (u Unset) IsAlwaysStored() bool {
	return kubernetes.IsAlwaysSet(u.field) || u.Kind.IsBuiltIn() && kubernetes.AlwaysHas(u.Kind.Name, u.Path)
}

// IsNeverStored reports whether the API server takes the part in, but never gives it back.
func (u Unset) IsNeverStored() bool {
	return u.Kind.IsBuiltIn() && kubernetes.IsWriteOnly(u.Kind.Name, u.Path)
}

// Schema returns what the kind's CRD says of the part. It is nil if that is not known.
func (m *Questions) Schema(u Unset) *kinds.Schema {
	if way := m.schemasTo(u); way != nil {
		return way[len(way)-1]
	}
	return nil
}

// schemasTo lists the schemas on the way from an object to the part, or nothing if the part has none.
func (m *Questions) schemasTo(u Unset) []*kinds.Schema {
	definition, _ := m.Kinds.Definition(u.Kind)
	way, found := []*kinds.Schema{definition.Schema}, false
	for name := range strings.SplitSeq(strings.ReplaceAll(u.Path, "[]", ""), ".") {
		// An embedded struct has no name in JSON.
		next := way[len(way)-1].Field(name)
		if found = next != nil; found {
			way = append(way, next)
		}
	}
	if !found {
		return nil
	}
	return way
}

// IsFreeToOmit reports whether a CRD is at hand that lets a spec do without the part, whatever else it holds.
func (m *Questions) IsFreeToOmit(u Unset) bool {
	field := m.Schema(u)
	if field == nil || field.IsAlwaysSet() || !strings.HasPrefix(u.Path, library.SpecField) {
		return false
	}
	way := m.schemasTo(u)
	for _, around := range way[:len(way)-1] {
		rules := around.Rules
		if around.Elem != nil {
			rules = slices.Concat(rules, around.Elem.Rules)
		}
		if slices.ContainsFunc(rules, func(rule string) bool { return strings.Contains(rule, field.Name) }) {
			return false
		}
	}
	return true
}

// KindName names the object for a message.
func (u Unset) KindName() string { return cmp.Or(u.Kind.Name, "object") }
