// Package equality describes the comparisons of an operator, and what they decide.
package equality

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Comparison is a deep comparison, or one of two pointers by == or !=.
type Comparison struct {
	At       code.Step
	Operands [2]code.Step
	Deep     bool
}

// Comparisons lists those of the root package.
func (m *Questions) Comparisons() (found []Comparison) {
	for _, f := range m.Program.Root.Funcs {
		for i := range f.Instrs {
			switch in, call := &f.Instrs[i], f.Library(i); {
			case call.Role == library.Equal:
				at, first := m.Root(f).At(i), len(in.Args)-2
				if call.Text == "first" {
					first = 0
				}
				found = append(found, Comparison{at, [2]code.Step{parts.Unboxed(at.Arg(first)), parts.Unboxed(at.Arg(first + 1))}, true})
			case in.Op == summary.BinOp && f.Instrs[in.Args[0]].Type.Class == summary.Pointer:
				if at := m.Root(f).At(i); at.Arg(1).Instr().Op != summary.Zero && at.Arg(0).Instr().Op != summary.Zero {
					found = append(found, Comparison{at, [2]code.Step{at.Arg(0), at.Arg(1)}, false})
				}
			}
		}
	}
	return found
}

// TypeName names the type of the first operand, without any pointer.
func (c Comparison) TypeName() string {
	t := c.Operands[0].Type()
	for t.Named == "" && t.Elem != nil || t.Class == summary.Pointer {
		t = t.Elem
	}
	return t.Name[strings.LastIndexByte(t.Name, '.')+1:]
}

// PointerOperand returns which operand is a pointer to the type of the other, if one is.
func (c Comparison) PointerOperand() (int, bool) {
	for i, operand := range c.Operands {
		t, other := operand.Type(), c.Operands[1-i].Type()
		if t.Class == summary.Pointer && t.Elem.Name == other.Name && !other.Abstract() && t.Elem.Name != "?" {
			return i, true
		}
	}
	return 0, false
}

// HasAddress reports whether an operand is a field that & can be applied to.
func (c Comparison) HasAddress(operand int) bool {
	value := c.Operands[operand]
	return value.Instr().Op == summary.Load && value.Arg(0).Instr().Op == summary.FieldAddr
}

// FieldOfTwo returns the field that is compared, if the operands are pointer fields of two objects, or
// one such field and a new pointer.
func (m *Questions) FieldOfTwo(c Comparison) (name string, ok bool) {
	var roots []flow.Ref
	for _, operand := range c.Operands {
		field, isField := parts.FieldOf(operand)
		switch {
		case isField && operand.Instr().Op != summary.FieldAddr && m.IsAPIType(field.Owner):
			name, roots = field.Name, append(roots, parts.Local(operand).Root)
		case operand.Role() != library.PointerTo && operand.Instr().Op != summary.Alloc:
			return "", false
		}
	}
	return name, len(roots) == 1 || len(roots) == 2 && roots[0] != roots[1]
}

// ComparesValuesToo reports whether the function also follows both pointers, so that comparing them is a short cut.
func (c Comparison) ComparesValuesToo() bool {
	isFollowed := func(pointer flow.Ref) bool {
		for at := range parts.Instructions(c.At.Frame) {
			follows := at.Instr().Op == summary.Load || at.Instr().Op == summary.FieldAddr || at.Role() == library.Equal
			if follows && slices.ContainsFunc(at.Args(), func(arg flow.Ref) bool {
				return parts.Unboxed(arg).Instr().Type == pointer.Instr().Type && parts.Local(arg) == parts.Local(pointer)
			}) {
				return true
			}
		}
		return false
	}
	return isFollowed(c.Operands[0]) && isFollowed(c.Operands[1])
}

// ComparesQuantityBytes reports whether the comparison looks inside a Quantity, which keeps the form that it was written in.
func (c Comparison) ComparesQuantityBytes() bool {
	return library.Detail(c.At.Instr().Name, library.Compares) == library.Bytes &&
		kubernetes.HoldsQuantity(namedIn(c.Operands[0].Type()))
}

func namedIn(t *summary.Type) string {
	for t.Named == "" && t.Elem != nil {
		t = t.Elem
	}
	return t.Named
}

// Built returns the place where code makes one of the operands' quantities, while the other operand is not made so.
func (m *Questions) Built(c Comparison) (code.Step, bool) {
	if wanted, ok := m.wanted(c); ok {
		for _, source := range m.LocalSources(wanted.Whole(), nil) {
			if library.Has(source.Instr().Name, library.MakesQuantity) {
				return source.Ref, true
			}
		}
	}
	return code.Step{}, false
}

// wanted returns the one operand that is not part of an object from the cluster, if the other is.
func (m *Questions) wanted(c Comparison) (flow.Ref, bool) {
	first, second := m.isStored(c.Operands[0]), m.isStored(c.Operands[1])
	if first {
		return c.Operands[1], !second
	}
	return c.Operands[0], second
}

func (m *Questions) isStored(value flow.Ref) bool {
	var isReadInto func(object flow.Ref) bool
	isReadInto = func(object flow.Ref) bool {
		return slices.ContainsFunc(code.Users(object), func(use flow.Ref) bool {
			return use.Library().IsRead() || use.Role() == library.CreateOrUpdate || use.Instr().Op == summary.Box && isReadInto(use)
		})
	}
	return slices.ContainsFunc(m.AllOrigins(value.Whole()), func(origin flow.Origin) bool {
		if fields := origin.Path.Fields(); len(fields) == 0 || origin.Library().IsRead() {
			return origin.Library().IsRead()
		}
		// The spec of a custom resource is what is wanted, although it was read too.
		kind, ok := m.Kinds.OfType(origin.Type())
		return ok && kind.IsBuiltIn() && isReadInto(origin.Ref)
	})
}

// MissingDefault returns a field that the server fills in, and the literal in which just one of the operands leaves it out.
func (m *Questions) MissingDefault(c Comparison) (field string, literal code.Step, ok bool) {
	t := c.Operands[0].Type()
	owner, path := kubernetes.DefaultIn(namedIn(t))
	if path == nil || library.Detail(c.At.Instr().Name, library.Compares) == library.SetFields {
		return "", literal, false
	}
	field = path[len(path)-1]
	defaulted := summary.Field{Owner: owner, Name: field}
	if len(m.RemoteStores(defaulted)) > 0 || len(m.Initialisers(defaulted)) > 0 {
		return "", literal, false // the program has a defaulter, or copies the stored value
	}
	wanted, ok := m.wanted(c)
	if !ok || m.isFilledIn(wanted, c.At) {
		return "", literal, false
	}
	value := wanted.Whole()
	if t.Class == summary.Slice {
		value = value.Select(flow.Elem)
	}
	for _, name := range path {
		value = value.Select(flow.Field(name))
	}
	origins := m.AllOrigins(value)
	at := slices.IndexFunc(origins, func(o flow.Origin) bool { return o.Op() == summary.Composite && o.Instr().Owner == owner })
	if at < 0 || !code.Every(origins, flow.Origin.IsUnset) {
		return "", literal, false
	}
	return field, origins[at].Ref, true
}

// isFilledIn reports whether the object that a value lies in has been through a request, such as a
// dry run, or through code that is not known.
func (m *Questions) isFilledIn(value, before flow.Ref) bool {
	root := parts.Local(value).Root
	for at := range parts.Instructions(before.Frame) {
		if !at.Instr().IsCall() || !before.Frame.Func.Precedes(at.Index, before.Index) {
			continue
		}
		isUnknown := at.Role() == library.None && len(m.Callees(at).Frames) == 0 && !library.ReadsOnlyIdentity(at.Instr().Name)
		sends := at.Role() == library.Request && at.Library().Verb != "create" || at.Role() == library.CreateOrUpdate
		isGiven := func(arg flow.Ref) bool { return parts.Local(arg) == parts.Part{Root: root} }
		if (isUnknown || sends) && slices.ContainsFunc(at.Args(), isGiven) {
			return true
		}
	}
	return false
}

// DecidesWrite asks whether a write depends on the outcome of a comparison, there or in a caller.
func (m *Questions) DecidesWrite(c Comparison) question.Answer {
	return m.decides(c.At, m.writes, map[flow.Ref]bool{})
}

// DecidesAction is DecidesWrite for any call that may fail, such as one to a cloud's API.
func (m *Questions) DecidesAction(c Comparison) question.Answer {
	return m.decides(c.At, func(at flow.Ref) bool {
		return m.writes(at) || at.Instr().IsCall() && at.Role() == library.None && at.Instr().Type.IsError()
	}, map[flow.Ref]bool{})
}

func (m *Questions) decides(outcome flow.Ref, counts func(flow.Ref) bool, seen map[flow.Ref]bool) question.Answer {
	if seen[outcome] {
		return question.No
	}
	seen[outcome] = true
	depends := func(value flow.Ref) bool {
		return parts.DependsOn(value, func(input flow.Ref) bool { return input == outcome })
	}
	isDecided := func(at flow.Ref) bool {
		return slices.ContainsFunc(at.Guards(), func(guard flow.Guard) bool { return !guard.TestsError() && depends(guard.Cond()) })
	}
	function := outcome.Frame.Func
	for _, index := range function.Notable {
		if at := outcome.Frame.At(index); counts(at) && isDecided(at) {
			return question.Yes(at)
		}
	}
	isReturned := slices.ContainsFunc(function.Returns(), func(index int) bool {
		exit := outcome.Frame.At(index)
		return slices.ContainsFunc(exit.Args(), func(result flow.Ref) bool {
			return result.Instr().Type.Class == summary.Bool && (depends(result) || isDecided(exit))
		})
	})
	if isReturned {
		for _, site := range slices.Concat(m.Calls(function), m.Invokes(function)) {
			if answer := m.decides(m.RootRef(site), counts, seen); answer.IsYes() {
				return answer
			}
		}
	}
	return question.No
}

func (m *Questions) writes(at flow.Ref) bool {
	if call := at.Library(); call.Role == library.Request || call.Role == library.CreateOrUpdate {
		return !call.IsRead()
	}
	function := at.Frame.Func
	if callee := function.Callee(at.Index); callee != nil {
		return m.Reaches(callee)&program.Writes != 0
	}
	var frames []*flow.Frame
	if at.Role() == library.Retry || at.Role() == library.Poll {
		frames = m.Callbacks(at, at.Arg(at.Library().Func).Whole(), flow.Callback).Frames
	} else if at.Instr().IsCall() {
		frames = m.Callees(at).Frames
	}
	return slices.ContainsFunc(frames, func(frame *flow.Frame) bool { return m.Reaches(frame.Func)&program.Writes != 0 })
}
