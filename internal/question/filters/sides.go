package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// The fields of an update event.
const (
	oldSide = "ObjectOld"
	newSide = "ObjectNew"
)

// SameSide is a comparison whose operands are computed in the same way from two reads of one side of an update.
type SameSide struct {
	Comparison, First, Second code.Step
	// Side is "ObjectOld" or "ObjectNew".
	Side string
}

// SameSides lists such comparisons in the root package's functions, and in the handlers of informers.
func (m *Questions) SameSides() (found []SameSide) {
	isUpdate := func(in summary.Instr) bool { return library.EventOf(in.Type) == "Update" }
	for _, f := range m.Program.Root.Funcs {
		if slices.ContainsFunc(f.Instrs[:f.Params], isUpdate) {
			found = append(found, m.sameSidesIn(m.Root(f).At(slices.IndexFunc(f.Instrs, isUpdate)), sideOfEvent)...)
		}
	}
	for _, c := range m.Controllers.All() {
		for _, w := range c.Watches {
			for _, handler := range m.Controllers.InformerHandlers(w, "Update").Frames {
				if parameters := informerParameters(handler); len(parameters) == 2 {
					found = append(found, m.sameSidesIn(parameters[1], sideOfInformer)...)
				}
			}
		}
	}
	return found
}

// sideOfEvent names the side that a step reads: e.ObjectOld.
func sideOfEvent(at code.Step) string {
	in := at.Instr()
	isField := in.Op == summary.FieldAddr || in.Op == summary.FieldValue
	if isField && (in.Name == oldSide || in.Name == newSide) && library.EventOf(at.Arg(0).Type()) == "Update" {
		return in.Name
	}
	return ""
}

// sideOfInformer names the side that a step reads: old.(*corev1.Pod).
func sideOfInformer(at code.Step) string {
	if at.Instr().Op != summary.Assert {
		return ""
	}
	if parameters := informerParameters(at.Frame); len(parameters) == 2 {
		return map[code.Step]string{parameters[0]: oldSide, parameters[1]: newSide}[at.Arg(0)]
	}
	return ""
}

func (m *Questions) sameSidesIn(parameter code.Step, sideOf func(code.Step) string) (found []SameSide) {
	steps, read := m.stepsGiven(parameter, parameter.Frame), map[string]bool{}
	for _, at := range steps {
		read[sideOf(at)] = true
	}
	for _, at := range steps {
		operands := comparedBy(at, read[oldSide] && read[newSide] || at.Frame != parameter.Frame)
		for i, a := range operands {
			for _, b := range operands[i+1:] {
				t := twins{Questions: m, sideOf: sideOf, seen: map[[2]code.Step]bool{}}
				if t.same(a, b) && t.first.Valid() {
					found = append(found, SameSide{at, t.first, t.second, t.side})
				}
			}
		}
	}
	return found
}

func isEquality(at code.Step) bool {
	in := at.Instr()
	return in.Op == summary.BinOp && (in.Name == "==" || in.Name == "!=") || at.Role() == library.Equal
}

// comparedBy lists the values that a step may compare. Any function that is given the same thing twice is
// taken to compare them, if the other side of the event goes unused.
func comparedBy(at code.Step, readsBothSides bool) []code.Step {
	switch in := at.Instr(); {
	case isEquality(at), in.Op == summary.BinOp && (in.Name[0] == '<' || in.Name[0] == '>') &&
		in.Type.Class == summary.Bool:
		return at.Args()
	case in.IsCall() && at.Role() == library.None && !readsBothSides:
		return slices.DeleteFunc(at.Args(), func(arg code.Step) bool { return !arg.Instr().Type.Refers() })
	}
	return nil
}

// IsOnlyCompared reports whether a value serves a test for equality and nothing else.
func IsOnlyCompared(value, comparison code.Step) bool {
	return isEquality(comparison) && onlyFeeds(value, comparison)
}

// onlyFeeds reports whether all that is computed from a value ends in a comparison, or in a test of its type.
func onlyFeeds(value, comparison code.Step) bool {
	return !slices.ContainsFunc(code.Users(value), func(use code.Step) bool {
		in := use.Instr()
		isTypeTest := in.Op == summary.Extract && in.Type.Class == summary.Bool &&
			use.Arg(0).Instr().Op == summary.Assert
		if use == comparison || isTypeTest || !use.Frame.Func.Matters(use.Index) {
			return false
		}
		return in.Op == summary.Phi || len(code.Users(use)) == 0 || !onlyFeeds(use, comparison)
	})
}

// twins finds out whether two values are computed in the same way, and from which two reads of one side.
type twins struct {
	*Questions
	sideOf        func(code.Step) string
	side          string
	first, second code.Step
	seen          map[[2]code.Step]bool
}

func (t *twins) same(a, b code.Step) bool {
	a, b = t.resolved(a), t.resolved(b)
	if pair := [2]code.Step{a, b}; a == b || t.seen[pair] {
		return true
	}
	t.seen[[2]code.Step{a, b}] = true
	x, y := a.Instr(), b.Instr()
	if !isRepeatable(x) || x.Op != y.Op || x.Name != y.Name || x.Int != y.Int || x.Type != y.Type {
		return false
	}
	side := t.sideOf(a)
	// before.(*v1.Widget) twice, in a helper that is given both sides
	if x.Op == summary.Assert && a.Arg(0) == b.Arg(0) && side == "" {
		side = t.sideOfValue(a.Arg(0))
	}
	if side != "" && !t.first.Valid() {
		if t.first, t.second, t.side = a, b, side; a.Index > b.Index {
			t.first, t.second = b, a
		}
	}
	return slices.EqualFunc(a.Args(), b.Args(), t.same)
}

func (t *twins) sideOfValue(value code.Step) string {
	if value = t.resolved(value); value.Instr().Op == summary.Load {
		value = value.Arg(0)
	}
	return t.sideOf(value)
}

// resolved returns the value that a variable, a parameter or the result of a helper with one return stands for.
func (t *twins) resolved(value code.Step) code.Step {
	value = assigned(value)
	switch in := value.Instr(); {
	case in.Op == summary.Param && value.Frame.Args[value.Index].Valid() && value.Frame.Args[value.Index].Path.Empty():
		return t.resolved(value.Frame.Args[value.Index].Ref)
	case in.Op == summary.Extract && value.Arg(0).Instr().Op == summary.Call: // old, updated := both(e)
		origins := slices.DeleteFunc(t.returned(value), func(result code.Step) bool {
			return result.Instr().Op == summary.Zero
		})
		if len(origins) == 1 {
			return t.resolved(origins[0])
		}
	}
	return value
}

// returned lists what the helper of a call returns for one of its results, if it is given the whole event.
func (t *twins) returned(result code.Step) (values []code.Step) {
	call := result.Arg(0)
	if !slices.ContainsFunc(call.Args(), func(arg code.Step) bool { return library.EventOf(arg.Type()) != "" }) {
		return nil
	}
	for _, callee := range t.Callees(call).Frames {
		for _, exit := range callee.Func.Returns() {
			values = append(values, callee.At(exit).Arg(int(result.Instr().Int)))
		}
	}
	return code.Unique(values)
}

// isRepeatable reports whether an instruction gives the same value again for the same operands.
func isRepeatable(in *summary.Instr) bool {
	switch in.Op {
	case summary.FieldAddr, summary.FieldValue, summary.Load, summary.Convert, summary.Box, summary.Assert,
		summary.TypeSwitch, summary.Extract, summary.Lookup, summary.IndexAddr, summary.Builtin, summary.Phi:
		return true
	}
	// Only what is called on the object is taken to give the same answer twice.
	return in.IsCall() && len(in.Args) > 0
}

// assigned returns the value of a variable that is assigned once, as a whole, and any other value as it is.
func assigned(variable code.Step) code.Step {
	if variable.Instr().Op != summary.Alloc {
		return variable
	}
	f, stored := variable.Frame.Func, variable
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == summary.Store && f.Base(in.Args[0]) == variable.Index {
			if stored != variable || in.Args[0] != variable.Index {
				return variable
			}
			stored = variable.Frame.At(in.Args[1])
		}
	}
	return stored
}
