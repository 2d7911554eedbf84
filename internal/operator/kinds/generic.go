package kinds

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// typeParameterIn returns the name of the type parameter that a type is, or points to.
func typeParameterIn(t *summary.Type) (name string, ok bool) {
	if t.Class == summary.Pointer {
		t = t.Elem
	}
	return t.Name, t.Class == summary.TypeParam
}

// ofTypeParameter returns the kinds that the program anywhere gives for a type parameter of a function.
func (m *Resolver) ofTypeParameter(f *program.Func, name string) Set {
	type key struct {
		*program.Func
		name string
	}
	return m.once(key{f, name}, func() (kinds Set) {
		outer, _, _ := strings.Cut(f.Name, "$")
		generic := m.Func(outer)
		position := slices.Index(generic.TypeParams, name)
		for _, instance := range m.instancesOf(generic) {
			if position < 0 || position >= len(instance.arguments) {
				return Set{Open: true}
			}
			argument := instance.arguments[position]
			if kind, ok := m.OfType(argument); ok {
				kinds.add(kind)
			} else if passedOn, ok := typeParameterIn(argument); ok {
				kinds.Merge(m.ofTypeParameter(instance.in, passedOn))
			} else {
				kinds.Open = true
			}
		}
		// A library's importers may have more.
		kinds.Open = kinds.Open || !m.IsBinary()
		return kinds
	})
}

// instance is a place that gives a generic function, or the type of a method, its type arguments.
type instance struct {
	in        *program.Func
	arguments []*summary.Type
}

func (m *Resolver) instancesOf(generic *program.Func) []instance {
	type key struct{}
	byName := code.Memo(m.Code, key{}, func() map[string][]instance {
		byName := map[string][]instance{}
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			made := in.Type
			if in.Op == summary.Alloc {
				made = made.Elem
			}
			switch isMade := in.Op == summary.Alloc || in.Op == summary.Composite || in.Op == summary.Zero; {
			case isMade && made.Class == summary.Struct && len(made.Args) > 0:
				byName[made.Named] = append(byName[made.Named], instance{f, made.Args})
			case len(in.Types) > 0 && f.Callee(index) != nil:
				byName[in.Name] = append(byName[in.Name], instance{f, in.Types})
			}
		})
		return byName
	})
	if receiver, _ := summary.SplitName(generic.Name); m.Decl(receiver) != nil {
		return byName[receiver]
	}
	return byName[generic.Name]
}
