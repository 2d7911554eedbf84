package nils

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// setting is a field that code gives a value, in an object of a type. The type is empty if it may be any.
type setting struct {
	field  summary.Field
	object string
}

// objectTypeOf returns the type of the object that is the root of a part, if it is one.
func objectTypeOf(part parts.Part) string {
	if t := part.Root.Instr().Type; t.Is(summary.Object) && !t.Abstract() {
		return t.Named
	}
	return ""
}

// isSetFrom reports whether a function, or what it calls, may set a field in an object that it has not made itself.
func (m *Questions) isSetFrom(function *program.Func, field summary.Field, object string) bool {
	type key struct{ from *program.Func }
	objects := code.Memo(m.Code, key{function}, func() map[summary.Field][]string {
		byField := map[summary.Field][]string{}
		for reached := range m.Reachable(function) {
			for _, s := range m.settingsIn(reached) {
				byField[s.field] = append(byField[s.field], s.object)
			}
		}
		return byField
	})[field]
	return slices.ContainsFunc(objects, func(other string) bool { return other == "" || object == "" || other == object })
}

func (m *Questions) settingsIn(function *program.Func) []setting {
	type key struct{ in *program.Func }
	return code.Memo(m.Code, key{function}, func() (found []setting) {
		if function.Generated {
			return nil
		}
		for at := range parts.Instructions(m.Root(function)) {
			var field summary.Field
			if role := at.Role(); role == library.Setter || role == library.SetEntry {
				field = summary.Field{Owner: library.ObjectMeta, Name: at.Library().Text}
			} else if at.Instr().Op == summary.Store && at.Arg(0).Instr().Op == summary.FieldAddr {
				field, _ = parts.FieldOf(at.Arg(0))
			}
			if field.Name == "" || !m.IsAPIType(field.Owner) || parts.Local(at.Arg(0)).Root.Instr().Op == summary.Alloc {
				continue
			}
			found = append(found, setting{field, objectTypeOf(parts.Part{Root: objectAround(at.Arg(0))})})
		}
		return found
	})
}
