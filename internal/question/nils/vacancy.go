package nils

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// worth is what a value is while a part is nil.
type worth uint8

const (
	// free values do not depend on the part.
	free worth = iota
	zero
	nonZero
	// unsure values depend on it in a way that is not known.
	unsure
)

func worthOf(holds bool) worth {
	if holds {
		return nonZero
	}
	return zero
}

func (w worth) isKnown() bool { return w == zero || w == nonZero }

// vacancy works out how one function runs while a part is nil.
type vacancy struct {
	vacancyKey
	m      *Questions
	values map[int]worth
	dead   map[int]bool
}

type vacancyKey struct {
	part parts.Part
	// fill, if set, is the read or assignment from which on the part is nil.
	fill flow.Ref
	use  Use
}

func (m *Questions) whileNil(part parts.Part, fill flow.Ref, use Use) *vacancy {
	key := vacancyKey{part, fill, use}
	if m.vacancies[key] == nil {
		m.vacancies[key] = &vacancy{key, m, map[int]worth{}, map[int]bool{}}
	}
	return m.vacancies[key]
}

// avoids reports whether an instruction may run only when the part is set.
func (v *vacancy) avoids(point flow.Ref) bool {
	if v.isDead(int(point.Instr().Block)) {
		return true
	}
	// configure(widget, widget.Spec.TLS != nil)
	isTold := func(arg flow.Ref) bool {
		t := arg.Instr().Type
		return parts.Local(arg).Root != v.part.Root && !v.m.IsAPIType(t.Named) && !t.Abstract() && v.worth(arg) != free
	}
	if in := point.Instr(); (in.IsCall() || in.Op == summary.Closure) && slices.ContainsFunc(point.Args(), isTold) {
		return true
	}
	return slices.ContainsFunc(point.Guards(), func(guard flow.Guard) bool {
		if v.isDead(int(guard.Branch.Instr().Block)) {
			return false
		}
		// After if secure && spec.TLS == nil { return }, a later test of secure may be all that it takes.
		return v.decision(guard.Branch) == unsure || !v.mayTake(guard.Branch, guard.Taken)
	})
}

func (v *vacancy) decision(branch flow.Ref) worth {
	switch branch.Instr().Op {
	case summary.If:
		return v.worth(branch.Arg(0))
	case summary.Switch:
		if v.worth(branch.Arg(0)) != free {
			return unsure
		}
	}
	return free
}

func (v *vacancy) mayTake(branch flow.Ref, successor int) bool {
	decided := v.decision(branch)
	return !decided.isKnown() || (decided == nonZero) == (successor == 0)
}

// endOf returns the instruction that ends a block.
func (v *vacancy) endOf(block int) flow.Ref {
	frame := v.part.Root.Frame
	return frame.At(frame.Func.Blocks[block].End - 1)
}

// passes reports whether control may go from one block straight to another.
func (v *vacancy) passes(from, to int) bool {
	successor := slices.Index(v.part.Root.Frame.Func.Blocks[from].Succs, to)
	return !v.isDead(from) && v.mayTake(v.endOf(from), successor)
}

func (v *vacancy) isDead(block int) bool {
	dead, known := v.dead[block]
	if known || block <= 0 {
		return dead
	}
	v.dead[block] = false // what a loop sees
	function := v.part.Root.Frame.Func
	dead = !slices.ContainsFunc(function.Blocks[block].Preds, func(pred int) bool {
		return !function.Graph().IsBackEdge(pred, block) && v.passes(pred, block)
	})
	v.dead[block] = dead
	return dead
}

// isChosen reports whether the part has a say in whether an instruction runs.
func (v *vacancy) isChosen(at flow.Ref) bool {
	return slices.ContainsFunc(at.Guards(), func(guard flow.Guard) bool { return v.decision(guard.Branch) != free })
}

func (v *vacancy) worth(value flow.Ref) worth {
	w, known := v.values[value.Index]
	if !known {
		v.values[value.Index] = free // what a loop sees
		w = v.evaluate(value)
		v.values[value.Index] = w
	}
	return w
}

func (v *vacancy) isPart(value flow.Ref) bool {
	switch in := value.Instr(); {
	case in.Type.Class != summary.Map && in.Type.Class != summary.Pointer:
	case in.Op == summary.FieldAddr, in.Op == summary.IndexAddr, in.Op == summary.Alloc, in.Op == summary.Free:
	default:
		return parts.Local(value) == v.part && follows(v.fill, value)
	}
	return false
}

func (v *vacancy) evaluate(value flow.Ref) worth {
	if v.isPart(value) {
		return zero
	}
	switch in := value.Instr(); in.Op {
	case summary.Extract:
		if call := value.Arg(0); call.Instr().IsCall() {
			return v.result(call, int(in.Int), in.Type)
		}
		return v.worth(value.Arg(0))
	case summary.Call, summary.Invoke, summary.CallValue, summary.Closure:
		return v.result(value, 0, in.Type)
	case summary.Lookup, summary.Range, summary.Next, summary.Convert:
		return v.worth(value.Arg(0))
	case summary.Builtin:
		if in.Name == "len" {
			return v.worth(value.Arg(0))
		}
	case summary.UnOp:
		if operand := v.worth(value.Arg(0)); in.Name == "!" && operand.isKnown() {
			return worthOf(operand == zero)
		}
	case summary.BinOp:
		if w, ok := v.comparison(value); ok {
			return w
		}
	case summary.Phi:
		return v.merge(value)
	case summary.Alloc:
		return v.variable(value)
	}
	return v.computed(value.Args())
}

// computed is the worth of what is computed from some values in a way that is not known.
func (v *vacancy) computed(operands []flow.Ref) worth {
	if slices.ContainsFunc(operands, func(operand flow.Ref) bool { return v.worth(operand) != free }) {
		return unsure
	}
	return free
}

// comparison takes what a nil part gives to be below, and so unlike, any value that is not written as zero.
func (v *vacancy) comparison(test flow.Ref) (worth, bool) {
	left, right, operator := v.worth(test.Arg(0)), v.worth(test.Arg(1)), test.Instr().Name
	switch {
	case test.Instr().Type.Class != summary.Bool:
	case left == zero && (right == zero || test.Arg(1).Instr().Op == summary.Zero):
		return worthOf(operator == "==" || operator == "<=" || operator == ">="), true
	case left == zero && right == free:
		return worthOf(operator == "!=" || operator[0] == '<'), true
	case left == free && right == zero:
		return worthOf(operator == "!=" || operator[0] == '>'), true
	}
	return free, false
}

// variable is the worth of a variable that code may leave a note in: if spec.TLS != nil { options.secure = true }
func (v *vacancy) variable(address flow.Ref) worth {
	t := address.Instr().Type
	if address == v.part.Root || v.m.IsAPIType(t.Named) || t.Elem.IsError() || parts.Local(address).Root != address {
		return free
	}
	for _, mn := range v.m.mentionsOf(address) {
		if mn.at.Instr().Op == summary.Store && mn.operand == 0 && (v.worth(mn.at.Arg(1)) != free || v.isChosen(mn.at)) {
			return unsure
		}
	}
	return free
}

// choice is one of the values that a phi or a function may give, with the instruction that gives it.
type choice struct{ value, at flow.Ref }

func (v *vacancy) merge(phi flow.Ref) worth {
	function, block := phi.Frame.Func, int(phi.Instr().Block)
	if _, isLoop := function.Graph().LoopAt(block); isLoop {
		if phi.Instr().Type.Class == summary.Number {
			return free // it counts the rounds
		}
		// for _, m := range members { if m.TLS != nil { found = true } }
		isSteered := func(arg flow.Ref) bool { return arg != phi && v.worth(arg) != free }
		isCutShort := func(pred int) bool { return v.isChosen(v.endOf(pred)) && !v.isChosen(phi) }
		if slices.ContainsFunc(phi.Args(), isSteered) ||
			!phi.Instr().Type.IsError() && slices.ContainsFunc(function.Blocks[block].Preds, isCutShort) {
			return unsure
		}
		return free
	}
	var choices []choice
	isSteered := false
	for i, pred := range function.Blocks[block].Preds {
		if v.passes(pred, block) {
			choices = append(choices, choice{phi.Arg(i), v.endOf(pred)})
		}
		isSteered = isSteered || !v.passes(pred, block) || v.decision(v.endOf(pred)) != free
	}
	return v.oneOf(choices, isSteered, phi.Instr().Type)
}

// oneOf joins the choices that are left. They are steered if the part has ruled others out.
func (v *vacancy) oneOf(choices []choice, isSteered bool, t *summary.Type) worth {
	var found []worth
	for _, c := range choices {
		w, op := v.worth(c.value), c.value.Instr().Op
		if t.IsError() {
			// An error tells of the part only if it may be made because that is nil.
			if op != summary.Zero && (w != free || v.isChosen(c.at)) {
				return unsure
			}
			continue
		}
		isSteered = isSteered || w != free || v.isChosen(c.at)
		if op == summary.Zero || op == summary.Const && t.Class == summary.Bool {
			w = worthOf(op == summary.Const)
		}
		found = append(found, w)
	}
	if !isSteered || t.IsError() {
		return free
	}
	if found = slices.Compact(found); len(found) == 1 && found[0].isKnown() {
		return found[0]
	}
	// A helper that compares entries with wanted ones may say either of a nil map.
	if v.use == MapWrite && t.Class == summary.Bool && !slices.Contains(found, unsure) {
		return free
	}
	return unsure
}

// returns is the worth of one of the function's results.
func (v *vacancy) returns(member int) worth {
	frame := v.part.Root.Frame
	if w, known := v.values[-1-member]; known {
		return w
	}
	v.values[-1-member] = free // what a recursive call sees
	var choices []choice
	var t *summary.Type
	isSteered := false
	for _, index := range frame.Func.Returns() {
		exit := frame.At(index)
		if member >= len(exit.Instr().Args) {
			return free
		}
		if t = exit.Arg(member).Instr().Type; v.isDead(int(exit.Instr().Block)) {
			isSteered = true
		} else {
			choices = append(choices, choice{frame.At(frame.Func.Result(index, member)), exit})
		}
	}
	if t != nil {
		v.values[-1-member] = v.oneOf(choices, isSteered, t)
	}
	return v.values[-1-member]
}

// result is the worth of one of the values that a call gives, or that a function literal will.
func (v *vacancy) result(call flow.Ref, member int, t *summary.Type) worth {
	switch role := call.Role(); {
	case role == library.Equal, role == library.Request:
		return free
	case role == library.IsZero && v.worth(call.Arg(0)) == zero:
		return nonZero
	}
	var found []worth
	for operand, arg := range call.Args() {
		if rest, holds := parts.Local(arg).Holds(v.part); holds && call.Role() == library.None && follows(v.fill, call) {
			found = append(found, v.resultFor(mention{call, operand, parts.Local(arg)}, rest, member, t)...)
			continue
		}
		// Only a list of faults makes an error: errs.ToAggregate()
		mayTell := !t.IsError() || arg.Instr().Type.IsError() || arg.Instr().Type.Class == summary.Slice
		if mayTell && v.worth(arg) != free {
			return unsure
		}
	}
	switch found = slices.Compact(found); {
	case len(found) == 0:
		return free
	case len(found) > 1, found[0] != free && call.Instr().Op == summary.Closure:
		return unsure
	}
	return found[0]
}

// resultFor lists the worth of a result for each callee that is given something around the part.
func (v *vacancy) resultFor(mn mention, rest string, member int, t *summary.Type) (found []worth) {
	callees := v.m.calleesOf(mn.at)
	if rest == "" && mn.at.Arg(mn.operand).Instr().Type.Abstract() && !t.IsError() {
		return []worth{unsure} // it takes reflection to find the nil in there
	}
	// Only code that knows an object's type can test a field of its spec or status.
	isTyped := rest != "" && !strings.Contains(v.part.Path, parts.Metadata)
	if len(callees) == 0 {
		name := mn.at.Instr().Name
		isUntyped := mn.at.Instr().Op == summary.Call && mn.at.Arg(mn.operand).Instr().Type.Abstract()
		isBlind := library.ReadsOnlyIdentity(name) || isDecoding(mn) || library.Has(name, library.Dereferences)
		if rest != "" && (isBlind || t.IsError()) || isTyped && isUntyped {
			return nil
		}
		return []worth{unsure}
	}
	for _, callee := range callees {
		input, ok := parts.Parameter(mn.at, mn.operand, callee)
		if !ok {
			continue
		}
		w := v.m.whileNil(parts.Part{Root: v.m.Root(callee).At(input), Path: rest}, flow.Ref{}, v.use).returns(member)
		field := rest[strings.LastIndexByte(rest, '.')+1:]
		if w != free && isTyped && !v.m.mayLookAt(callee, field) {
			w = free
		}
		found = append(found, w)
	}
	return found
}
