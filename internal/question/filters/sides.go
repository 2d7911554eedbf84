package filters

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// SameSide is a comparison whose operands are computed in the same way from two reads of one side of an update event.
type SameSide struct {
	Comparison, First, Second flow.Ref
}

// SameSides lists such comparisons in the root package's functions.
func (m *Questions) SameSides() (found []SameSide) {
	for _, f := range m.Program.Root.Funcs {
		if !slices.ContainsFunc(f.Instrs[:f.Params], func(in summary.Instr) bool { return library.EventOf(in.Type) == "Update" }) {
			continue
		}
		for index := range f.Instrs {
			at := m.Root(f).At(index)
			operands := comparedBy(at)
			for i, a := range operands {
				for _, b := range operands[i+1:] {
					if first, second, same := sameSide(a, b); same {
						found = append(found, SameSide{at, first, second})
					}
				}
			}
		}
	}
	return found
}

// comparedBy lists the values that an instruction may compare. Any function that is given the
// same thing twice is taken to compare them, if the other side of the event goes unused.
func comparedBy(at flow.Ref) []flow.Ref {
	switch in := at.Instr(); {
	case in.Op == summary.BinOp && slices.Contains([]string{"==", "!=", "<", ">", "<=", ">="}, in.Name), at.Role() == library.Equal:
		return at.Args()
	case in.IsCall() && at.Role() == library.None && !readsBothSides(at.Frame.Func):
		return slices.DeleteFunc(at.Args(), func(arg flow.Ref) bool { return !arg.Instr().Type.Refers() })
	}
	return nil
}

func readsBothSides(f *program.Func) bool {
	sides := map[string]bool{}
	for i := range f.Instrs {
		if isSide(f, &f.Instrs[i]) {
			sides[f.Instrs[i].Name] = true
		}
	}
	return len(sides) > 1
}

func isSide(f *program.Func, in *summary.Instr) bool {
	return (in.Op == summary.FieldAddr || in.Op == summary.FieldValue) && library.EventOf(f.Instrs[in.Args[0]].Type) == "Update" && strings.HasPrefix(in.Name, "Object")
}

func sameSide(a, b flow.Ref) (first, second flow.Ref, same bool) {
	var left, right expression
	if left.spell(a) != right.spell(b) || len(left.sides) == 0 || left.sides[0] == right.sides[0] {
		return first, second, false
	}
	if first, second = left.sides[0], right.sides[0]; first.Index > second.Index {
		first, second = second, first
	}
	return first, second, true
}

// expression spells out how a value is computed, so that equal spellings are equal values.
type expression struct {
	sides []flow.Ref
	steps int
}

// maxExpressionSteps bounds the size of a spelling.
const maxExpressionSteps = 60

func (e *expression) spell(value flow.Ref) string {
	in := value.Instr()
	itself := fmt.Sprint("#", value.Index)
	if e.steps++; e.steps > maxExpressionSteps {
		return itself
	}
	switch in.Op {
	case summary.Alloc:
		if stored := onlyStored(value); stored.Valid() {
			return e.spell(stored)
		}
		return itself
	case summary.Call, summary.Invoke, summary.CallValue:
		// Only what is called on the object is taken to give the same answer twice.
		if len(in.Args) == 0 {
			return itself
		}
	case summary.FieldAddr, summary.FieldValue, summary.Load, summary.Convert, summary.Box, summary.Assert, summary.TypeSwitch,
		summary.Extract, summary.Lookup, summary.IndexAddr, summary.Builtin, summary.Phi:
	default:
		return itself
	}
	if isSide(value.Frame.Func, in) {
		e.sides = append(e.sides, value)
	}
	text := fmt.Sprint(in.Op, in.Name, in.Int, in.Type.Name, "(")
	for _, arg := range value.Args() {
		text += e.spell(arg) + ","
	}
	return text + ")"
}

// onlyStored returns the value of a variable that is assigned once, as a whole.
func onlyStored(variable flow.Ref) (stored flow.Ref) {
	f := variable.Frame.Func
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == summary.Store && f.Base(in.Args[0]) == variable.Index {
			if stored.Valid() || in.Args[0] != variable.Index {
				return flow.Ref{}
			}
			stored = variable.Frame.At(in.Args[1])
		}
	}
	return stored
}
