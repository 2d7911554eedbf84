package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// An effect is something that code may do to an object. Effects are worked out once for each function,
// from those of its callees, and say which calls are worth evaluating. A helper's size and depth do not.
//
// An object has two halves, which are saved apart: its status, and the rest.
type effect uint32

const (
	// leavesStatus and leavesRest are changes that no write of that half follows.
	leavesStatus effect = 1 << iota
	leavesRest
	changesStatus
	changesRest
	writesStatus
	writesRest
	// changesPart is a store through a value that only a caller can know to be a part of an object.
	changesPart
	// fillsIn is a store to a field that was found empty, as a defaulter makes.
	fillsIn
	setsFinalizers
	readsStatus
	fetches // a read fills it, or returns it
	upserts // it goes to CreateOrUpdate
	isBase  // of a patch whose object is not in sight
	copies
	isListed // it is appended to a list
	handsOn  // to code that is not known
	returns
	returnsPart

	leaves   = leavesStatus | leavesRest
	changes  = changesStatus | changesRest
	writes   = writesStatus | writesRest
	requests = writes | fetches
	outlives = returns | returnsPart | handsOn
)

// The bits for leaving, changing and writing one half are this far apart.
const leftToChanged, leftToWritten = 2, 4

// effects are those of one function.
type effects struct {
	// values has what the function does to each of its values, and to all that may be the same object.
	values []effect
	// results is what it has done to the objects that it returns, and all what it does to any.
	results, all effect
	// edits is set when it makes a change, or is left one by a callee, and patches when it has both sides of a patch.
	edits, patches bool
}

// effectsOf returns the effects of a function.
func (m *Questions) effectsOf(f *program.Func) *effects {
	if known, ok := m.effects[f]; ok {
		return known
	}
	// A recursive call may do anything.
	m.effects[f] = &effects{values: slices.Repeat([]effect{handsOn}, f.Params+f.Free)}
	t := effectTracer{Questions: m, f: f, aliases: make([]int32, len(f.Instrs))}
	for i := range t.aliases {
		t.aliases[i] = int32(i)
	}
	for i := f.Params + f.Free; i < len(f.Instrs); i++ {
		t.instruction(i)
	}
	m.effects[f] = t.finish()
	return m.effects[f]
}

// onArgument returns what a callee does to one of the given number of arguments.
func (m *Questions) onArgument(callee *program.Func, position, args int) effect {
	return m.effectsOf(callee).values[max(callee.Params-args+position, 0)]
}

// onCall returns what the functions that a run steps over do to an argument.
func (m *Questions) onCall(call *eval.Call, position int) (done effect) {
	for _, callee := range call.Callees {
		done |= m.onArgument(callee.Func, position, len(call.Args))
	}
	return done
}

// onResult returns what is done to the result of a call, also by the callers that it is returned to.
func (m *Questions) onResult(call flow.Ref) (all effect) {
	for ; call.Valid(); call = call.Frame.Caller {
		here := m.effectsOf(call.Frame.Func).values[call.Index]
		if all |= here &^ (returns | returnsPart); here&(returns|returnsPart) == 0 {
			break
		}
	}
	return all
}

// effectTracer sorts the values of a function into classes that may be one object, or hold it. The
// parts of an object are classes of their own. It ignores the order of statements, except to see
// whether a write follows a change.
type effectTracer struct {
	*Questions
	f       *program.Func
	aliases []int32 // a union-find forest
	parts   []selection
	// copies pairs each deep copy of an object with its original.
	copies []selection
	events []event
	edits  bool
}

// A selection makes part a part of whole, in the given halves.
type selection struct {
	part, whole int
	halves      effect
}

type event struct {
	at, value int
	effect    effect
}

func (t *effectTracer) class(value int) int {
	for int(t.aliases[value]) != value {
		t.aliases[value] = t.aliases[t.aliases[value]]
		value = int(t.aliases[value])
	}
	return value
}

// mayHoldObject leaves out the values that would join unrelated classes, such as the one nil of a function.
func (t *effectTracer) mayHoldObject(value int) bool {
	in := &t.f.Instrs[value]
	return in.Op != summary.Zero && in.Type.Refers() && !in.Type.Is(summary.Context|summary.Error)
}

func (t *effectTracer) join(value int, others ...int) {
	for _, other := range others {
		if t.mayHoldObject(value) && t.mayHoldObject(other) {
			t.aliases[t.class(other)] = int32(t.class(value))
		}
	}
}

// hold joins a holder with the objects, and pointers into them, that are put in it. A list of containers that
// takes over some of a spec is not worth following.
func (t *effectTracer) hold(holder int, values ...int) {
	for _, value := range values {
		held := t.f.Instrs[value].Type
		for held.Class == summary.Slice || held.Class == summary.Map {
			held = held.Elem
		}
		isPlain := held.Class == summary.Struct && t.IsAPIType(held.Named) || !held.Refers()
		if held.Is(summary.Object) || !isPlain {
			t.join(holder, value)
		}
	}
}

func (t *effectTracer) note(at, value int, what effect) {
	if what != 0 && t.mayHoldObject(value) {
		t.events = append(t.events, event{at, value, what})
	}
}

func (t *effectTracer) instruction(at int) {
	switch in := &t.f.Instrs[at]; in.Op {
	case summary.FieldAddr, summary.FieldValue:
		t.field(at, in)
	case summary.Convert, summary.Box, summary.Assert, summary.TypeSwitch, summary.Extract, summary.Load,
		summary.IndexAddr, summary.Lookup, summary.Range, summary.Next:
		t.join(at, in.Args[0])
	case summary.Phi:
		t.join(at, in.Args...)
	case summary.Composite:
		if !in.Type.Is(summary.Object) && !t.IsAPIType(in.Owner) {
			t.hold(at, in.Args...)
		}
	case summary.Store, summary.MapUpdate:
		t.store(at, in)
	case summary.Builtin:
		switch in.Name {
		case "append":
			t.join(at, in.Args[0])
			t.hold(at, in.Args[1:]...)
			t.note(at, at, isListed)
		case "delete":
			t.note(at, in.Args[0], changesPart)
		}
	case summary.Send:
		t.note(at, in.Args[1], handsOn)
	case summary.Return:
		for _, result := range in.Args {
			t.note(at, result, returns)
		}
	case summary.Closure, summary.Bound, summary.FuncRef:
		t.function(at, in)
	case summary.Call, summary.Invoke, summary.CallValue:
		t.call(at, in)
	}
}

func (t *effectTracer) field(at int, in *summary.Instr) {
	// A struct that embeds an object has its methods, but only holds it.
	isObject := in.Type.Is(summary.Object) || in.Type.Elem.Is(summary.Object)
	switch {
	case isObject || !t.f.Instrs[in.Args[0]].Type.Is(summary.Object):
		t.join(at, in.Args[0])
	case in.Name == library.StatusField:
		t.parts = append(t.parts, selection{at, in.Args[0], leavesStatus})
		t.note(at, in.Args[0], readsStatus)
	default:
		t.parts = append(t.parts, selection{at, in.Args[0], leavesRest})
	}
}

func (t *effectTracer) store(at int, in *summary.Instr) {
	address, value := in.Args[0], in.Args[len(in.Args)-1]
	holder := &t.f.Instrs[t.f.Base(address)]
	switch to, from := &t.f.Instrs[address], &t.f.Instrs[value]; {
	case t.isStatus(address) && from.Op == summary.Load && t.isStatus(from.Args[0]):
		// widget.Status = saved.Status leaves nothing for a caller to save.
		t.note(at, to.Args[0], changesStatus)
		t.edits = true
	case holder.Op == summary.Make, holder.Op == summary.Alloc && !holder.Type.Is(summary.Object):
		// The variable changes, and nothing that it holds.
	case to.Op != summary.Alloc && to.Op != summary.Free:
		t.note(at, address, changesPart)
		if t.fillsIn(at, to) {
			t.note(at, address, fillsIn)
		} else if to.Name == "Finalizers" {
			t.note(at, t.f.Base(address), setsFinalizers)
		}
	}
	// What is stored in an object, or a piece of one, becomes a part of it, and is no alias.
	isAPI := holder.Type.Is(summary.Object) || t.IsAPIType(holder.Type.Named)
	if isAPI && address != t.f.Base(address) && !t.f.Instrs[value].Type.Is(summary.Object) {
		return
	}
	if address == t.f.Base(address) && in.Op == summary.Store {
		t.join(address, value)
	} else {
		t.hold(address, value)
	}
	if holder.Op != summary.Alloc && holder.Op != summary.Make && holder.Op != summary.Free {
		t.note(at, value, handsOn)
	}
}

// fillsIn reports whether a store is the one of: if spec.Image == "" { spec.Image = defaultImage }.
func (t *effectTracer) fillsIn(store int, field *summary.Instr) bool {
	for guard := range t.f.Dominating(int(t.f.Instrs[store].Block)) {
		cond := &t.f.Instrs[t.f.Instrs[guard.Branch].Args[0]]
		if cond.Op != summary.BinOp || cond.Name != "==" || t.f.Instrs[cond.Args[1]].Op != summary.Zero {
			return false
		}
		old := &t.f.Instrs[cond.Args[0]]
		wasEmpty := old.Op == summary.Load && old.Type.Class != summary.Map && guard.Taken == 0
		return wasEmpty && field.Op == summary.FieldAddr && t.f.Instrs[old.Args[0]].Name == field.Name
	}
	return false
}

func (t *effectTracer) isStatus(address int) bool {
	in := &t.f.Instrs[address]
	isNamed := in.Op == summary.FieldAddr && in.Name == library.StatusField
	return isNamed && t.f.Instrs[in.Args[0]].Type.Is(summary.Object)
}

// function counts what a closure does to the values that it captures as done where it is made.
func (t *effectTracer) function(at int, in *summary.Instr) {
	callee := t.f.Callee(at)
	if callee == nil {
		return
	}
	inner, first := t.effectsOf(callee), 0
	if in.Op == summary.Closure {
		first = callee.Params
	}
	for i, bound := range in.Args {
		t.note(at, bound, inner.values[first+i]&^(returns|returnsPart))
		if inner.values[first+i]&(changes|requests|returns) != 0 {
			t.join(at, bound) // whoever gets the closure gets the object
		}
	}
	// patch(ctx, widget, func(w *Widget) { w.Status.Ready = true })
	for i, done := range inner.values[:callee.Params] {
		t.edits = t.edits || done&leaves != 0 || done&changesPart != 0 && t.IsAPIType(callee.Instrs[i].Type.Named)
	}
}

func (t *effectTracer) call(at int, in *summary.Instr) {
	switch callee, call := t.f.Callee(at), t.f.Library(at); {
	case callee != nil:
		t.apply(at, in.Args, callee)
	case call.Role != library.None:
		t.library(at, in, call)
	case library.Has(in.Name, library.SetsCondition):
		t.note(at, in.Args[0], leavesStatus|changesStatus)
	case !call.Inert && !library.ReadsOnlyIdentity(in.Name):
		t.unknown(at, in)
	}
}

func (t *effectTracer) unknown(at int, in *summary.Instr) {
	if in.Op == summary.Invoke {
		iface := t.f.Instrs[in.Args[0]].Type
		_, name := summary.SplitName(in.Name)
		methods := t.Implementations(iface, name)
		for _, method := range methods {
			if method.Func.Params == len(in.Args) {
				t.apply(at, in.Args, method.Func)
			}
		}
		if len(methods) > 0 && t.Home(iface.Named) != nil {
			return
		}
	}
	if in.Op == summary.CallValue {
		t.callValue(at, in)
		return
	}
	for i, arg := range in.Args {
		if i > 0 || in.Op != summary.Invoke {
			t.note(at, arg, handsOn)
		}
	}
}

func (t *effectTracer) callValue(at int, in *summary.Instr) {
	function, args := in.Args[0], in.Args[1:]
	t.note(at, function, handsOn)
	isObject := func(arg int) bool { return t.f.Instrs[arg].Type.Is(summary.Object) }
	onObject := handsOn | changes // whoever passes the function knows what it leaves
	if !t.isCallers(function) && slices.ContainsFunc(args, isObject) {
		// for _, step := range steps { step(ctx, widget) }
		callees := t.Callees(t.Root(t.f).At(at))
		for _, callee := range callees.Frames {
			t.apply(at, args, callee.Func)
		}
		if onObject |= leaves; !callees.Open {
			return
		}
	}
	for _, arg := range args {
		switch {
		case isObject(arg):
			t.note(at, arg, onObject)
		case t.isStatus(arg):
			t.note(at, arg, handsOn|changesPart)
		default:
			t.note(at, arg, handsOn)
		}
	}
}

// isCallers reports whether a function value is an input, or an element of one.
func (t *effectTracer) isCallers(value int) bool {
	for op := t.f.Instrs[value].Op; op == summary.Load || op == summary.IndexAddr; op = t.f.Instrs[value].Op {
		value = t.f.Instrs[value].Args[0]
	}
	return value < t.f.Params+t.f.Free
}

func (t *effectTracer) apply(at int, args []int, callee *program.Func) {
	inner := t.effectsOf(callee)
	// patchStatus(ctx, widget, withPhase("Ready"))
	t.edits = t.edits || inner.edits && t.f.Instrs[at].Type.Class == summary.Signature
	for i, arg := range args {
		done := t.onArgument(callee, i, len(args))
		t.note(at, arg, done&^(returns|returnsPart))
		if done&returns != 0 {
			t.join(at, arg)
		}
		if done&returnsPart != 0 {
			t.parts = append(t.parts, selection{at, arg, leaves})
		}
	}
	t.note(at, at, inner.results)
}

func (t *effectTracer) library(at int, in *summary.Instr, call *library.Call) {
	switch call.Role {
	case library.Request, library.CreateOrUpdate:
		t.request(at, in, call)
	case library.StoreRead:
		t.note(at, at, fetches)
	case library.DeepCopy, library.Snapshot:
		if original := in.Args[call.Arg]; t.f.Instrs[original].Type.Is(summary.Object) {
			t.copies = append(t.copies, selection{part: at, whole: original})
		}
		t.note(at, in.Args[call.Arg], copies)
	case library.DeepCopyInto:
		if t.f.Instrs[in.Args[0]].Type.Is(summary.Object) {
			t.join(in.Args[1], in.Args[0])
		}
		t.note(at, in.Args[0], copies)
		t.note(at, in.Args[1], changesPart)
	case library.PassThrough, library.MergeFrom, library.PointerTo:
		t.join(at, in.Args[call.Arg])
	case library.Getter:
		t.parts = append(t.parts, selection{at, in.Args[0], leavesRest})
	default:
		if !call.Mutates() {
			return
		}
		if changed := in.Args[call.Arg]; t.f.Instrs[changed].Type.Is(summary.Object) {
			t.note(at, changed, leavesRest|changesRest)
			if call.Role == library.ChangeFinalizer || call.Text == "Finalizers" {
				t.note(at, changed, setsFinalizers)
			}
		} else {
			t.note(at, changed, changesPart)
		}
	}
}

func (t *effectTracer) request(at int, in *summary.Instr, call *library.Call) {
	object := in.Args[call.Arg]
	switch {
	case call.Role == library.CreateOrUpdate && call.Verb == "patch":
		t.note(at, object, upserts|writes)
	case call.Role == library.CreateOrUpdate:
		t.note(at, object, upserts|writesRest)
	case call.IsRead() && call.Style != library.RuntimeClient:
		t.note(at, at, fetches)
	case call.Arg == 0:
	case call.IsRead():
		t.note(at, object, fetches)
	case call.Helper:
		t.note(at, object, writes)
	case call.Status:
		t.note(at, object, writesStatus)
	default:
		t.note(at, object, writesRest)
	}
	if patch, ok := patchOperand(in, call); ok {
		t.note(at, in.Args[patch], isBase)
	}
}
