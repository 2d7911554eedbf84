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
			case isDeep(f, i):
				found = append(found, deep(m.Root(f).At(i)))
			case in.Op == summary.Call && f.Callee(i) != nil && call.Role == library.None:
				if c, ok := m.wrapped(m.Root(f).At(i), nil); ok {
					found = append(found, c)
				}
			case in.Op == summary.BinOp && f.Instrs[in.Args[0]].Type.Class == summary.Pointer:
				if at := m.Root(f).At(i); at.Arg(1).Instr().Op != summary.Zero && at.Arg(0).Instr().Op != summary.Zero {
					found = append(found, Comparison{at, [2]code.Step{at.Arg(0), at.Arg(1)}, false})
				}
			}
		}
	}
	return found
}

func isDeep(f *program.Func, index int) bool {
	in := &f.Instrs[index]
	return f.Library(index).Role == library.Equal ||
		in.Op == summary.Call && len(in.Args) > 1 && library.Detail(in.Name, library.Compares) == library.AsText
}

func deep(call flow.Ref) Comparison {
	first := len(call.Instr().Args) - 2
	if call.Library().Text == "first" || call.Role() != library.Equal {
		first = 0
	}
	return Comparison{call, [2]code.Step{parts.Unboxed(call.Arg(first)), parts.Unboxed(call.Arg(first + 1))}, true}
}

// wrapped returns the comparison that a call of a helper stands for. The helpers in outer are on the way to it.
//
//	func changed(a, b any) bool { return !reflect.DeepEqual(a, b) }
func (m *Questions) wrapped(call flow.Ref, outer []*program.Func) (Comparison, bool) {
	helper := call.Frame.Func.Callee(call.Index)
	if helper == nil || len(helper.Returns()) != 1 || call.Instr().Type.Class != summary.Bool ||
		slices.Contains(outer, helper) {
		return Comparison{}, false
	}
	isAny := func(operand flow.Ref) bool {
		return operand.Instr().Op == summary.Param && operand.Instr().Type.Class == summary.Interface
	}
	for at := range parts.Instructions(m.Root(helper)) {
		var inner Comparison
		if at.Instr().Type.Class != summary.Bool || len(at.Guards()) > 0 {
			continue
		}
		if isDeep(helper, at.Index) {
			inner = deep(at)
		} else if at.Instr().Op == summary.Call {
			inner, _ = m.wrapped(at, append(outer, helper))
		}
		if inner.Deep && code.Every(inner.Operands[:], isAny) && !inner.passesOverFields() {
			a, b := call.Arg(inner.Operands[0].Index), call.Arg(inner.Operands[1].Index)
			return Comparison{call, [2]code.Step{parts.Unboxed(a), parts.Unboxed(b)}, true}, true
		}
	}
	return Comparison{}, false
}

// passesOverFields reports whether a comparison leaves out unset fields, or may be told to: cmp.Equal(a, b, options)
func (c Comparison) passesOverFields() bool {
	how := library.Detail(c.At.Instr().Name, library.Compares)
	takesOptions := c.At.Library().Text == "first" || how == library.AsText
	return how == library.SetFields || takesOptions && len(c.At.Args()) > 2 && c.At.Arg(2).Instr().Op != summary.Zero
}

// TwoTypes names the types of the operands, if they are certainly different ones.
func (c Comparison) TwoTypes() (first, second string, ok bool) {
	// A test against an empty struct only saves work, as a rule.
	isPlain := func(operand flow.Ref) bool {
		t := operand.Type()
		return t.Class != summary.OtherClass && !t.Abstract() && !strings.Contains(t.Name, "?") &&
			operand.Instr().Op != summary.Zero
	}
	// Only a comparison that takes interfaces can be given two types.
	isBoxed := slices.ContainsFunc(c.At.Args(), func(arg flow.Ref) bool { return arg.Instr().Op == summary.Box })
	a, b := c.Operands[0].Type(), c.Operands[1].Type()
	if first, second = code.TypeName(a), code.TypeName(b); first == second {
		first, second = a.Name, b.Name
	}
	isGeneric := len(c.At.Frame.Func.TypeParams) > 0
	return first, second, first != second && isBoxed && !isGeneric && code.Every(c.Operands[:], isPlain)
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

// FieldOfTwo returns the field that is compared, if the operands are pointer fields of two objects, or one such
// field and a pointer that is new, or to a plain value.
func (m *Questions) FieldOfTwo(c Comparison) (name string, ok bool) {
	var roots []flow.Ref
	for _, operand := range c.Operands {
		field, isField := parts.FieldOf(operand)
		isNew := operand.Role() == library.PointerTo || operand.Instr().Op == summary.Alloc
		switch {
		case isField && operand.Instr().Op != summary.FieldAddr && m.IsAPIType(field.Owner):
			name, roots = field.Name, append(roots, parts.Local(operand).Root)
		case !isNew && operand.Instr().Type.Elem.Refers():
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
