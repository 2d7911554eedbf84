package nils

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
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

// Schema returns what the kind's CRD says of the part. It is nil if that is not known.
func (m *Questions) Schema(u Unset) *kinds.Schema {
	definition, _ := m.Kinds.Definition(u.Kind)
	return definition.Schema.Field(strings.Split(strings.ReplaceAll(u.Path, "[]", ""), ".")...)
}

// KindName names the object for a message.
func (u Unset) KindName() string { return cmp.Or(u.Kind.Name, "object") }

// NilTest returns a place where the program compares the same field, of any object, with nil.
func (m *Questions) NilTest(u Unset) question.Answer {
	if tests := m.nilTests()[u.field]; len(tests) > 0 {
		return question.Yes(tests[0])
	}
	return question.No
}

// IsVariant reports whether the program tries the field and then a pointer beside it, as the members of a union:
//
//	switch {
//	case spec.Git != nil:
//	case spec.Helm != nil:
func (m *Questions) IsVariant(u Unset) bool {
	follows := func(first, second flow.Ref) bool {
		for guard := range second.Dominating() {
			return findsNil(guard, first) && isAlternative(guard) && first.Instr().Name == second.Instr().Name
		}
		return false
	}
	for field, others := range m.nilTests() {
		if field.Owner != u.field.Owner || field == u.field {
			continue
		}
		for _, test := range m.nilTests()[u.field] {
			if slices.ContainsFunc(others, func(other flow.Ref) bool { return follows(test, other) || follows(other, test) }) {
				return true
			}
		}
	}
	return false
}

// isAlternative reports whether the side of a branch that a guard does not take has statements of its own,
// unlike that of a == nil && b == nil.
func isAlternative(guard flow.Guard) bool {
	blocks := guard.Branch.Frame.Func.Blocks
	return len(blocks[blocks[guard.Branch.Instr().Block].Succs[1-guard.Taken]].Preds) == 1
}

// IsDefaulted reports whether the program gives the field a value where it finds it nil.
func (m *Questions) IsDefaulted(u Unset) bool {
	return slices.ContainsFunc(m.RemoteStores(u.field), func(site code.Site) bool {
		store := m.RootRef(site)
		return m.isUnderNilTest(store, u.field) && store.Arg(1).Instr().Op != summary.Zero
	})
}

// IsRejectedIfNil reports whether the program somewhere makes an error of the field being nil.
func (m *Questions) IsRejectedIfNil(u Unset) bool {
	return slices.ContainsFunc(m.nilTests()[u.field], func(test flow.Ref) bool {
		for at := range parts.Instructions(test.Frame) {
			makesError := at.Instr().IsCall() && at.Instr().Type.Is(summary.Error) && at.Role() != library.Request
			if guards := at.Guards(); makesError && len(guards) > 0 && findsNil(guards[len(guards)-1], test) {
				return true
			}
		}
		return false
	})
}

func (m *Questions) isUnderNilTest(at flow.Ref, field summary.Field) bool {
	return slices.ContainsFunc(at.Guards(), func(guard flow.Guard) bool {
		return slices.ContainsFunc(m.nilTests()[field], func(test flow.Ref) bool { return findsNil(guard, test) })
	})
}

func findsNil(guard flow.Guard, test flow.Ref) bool {
	return guard.Cond() == test && (test.Instr().Name == "==") == (guard.Taken == 0)
}

func (m *Questions) nilTests() map[summary.Field][]flow.Ref {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[summary.Field][]flow.Ref {
		tests := map[summary.Field][]flow.Ref{}
		for _, pkg := range m.Packages {
			for _, function := range pkg.Funcs {
				for i := range function.Instrs {
					in := &function.Instrs[i]
					if in.Op != summary.BinOp || function.Instrs[in.Args[0]].Type.Class != summary.Pointer {
						continue
					}
					test := m.Root(function).At(i)
					for side, operand := range test.Args() {
						if field, ok := parts.FieldOf(operand); ok && test.Arg(1-side).Instr().Op == summary.Zero {
							tests[field] = append(tests[field], test)
						}
					}
				}
			}
		}
		return tests
	})
}
