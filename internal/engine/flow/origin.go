package flow

import (
	"iter"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Limits on one search for origins. Beyond them a value is unknown.
const (
	maxTraceSteps = 4000
	maxPathLength = 10
	maxNesting    = 12
)

// Origin is where a value may come from: a constant, a literal, a library call, or a place where
// the search had to stop. Path is what was selected from it on the way.
type Origin struct {
	Value
	via *hop
}

type hop struct {
	at   Ref
	next *hop
}

// Route visits the instructions that the value passes through, from the origin onwards.
func (o Origin) Route() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for h := o.via; h != nil; h = h.next {
			if !yield(h.at) {
				return
			}
		}
	}
}

// Op is the operation of the origin's instruction.
func (o Origin) Op() summary.Op { return o.Instr().Op }

// IsUnset reports whether the origin is a zero value, or a part of a variable that no statement sets.
func (o Origin) IsUnset() bool {
	switch o.Op() {
	case summary.Zero:
		return true
	case summary.Alloc, summary.Composite, summary.Make:
		return !o.Path.Empty()
	}
	return false
}

// Origins lists where a value may come from, apart from zero values.
func (fl *Flow) Origins(v Value) []Origin { return fl.search(v, tracer{}) }

// AllOrigins is Origins with the zero values.
func (fl *Flow) AllOrigins(v Value) []Origin { return fl.search(v, tracer{keepUnset: true}) }

// Concrete is Origins, but stops as soon as the value's dynamic type is certain.
func (fl *Flow) Concrete(v Value) []Origin { return fl.search(v, tracer{concrete: true}) }

// LocalOrigins is AllOrigins without guesses about who calls a root frame, or who else sets a field.
func (fl *Flow) LocalOrigins(v Value) []Origin {
	return fl.search(v, tracer{keepUnset: true, local: true})
}

// Strings lists the constants that a string may be, and reports whether it can be nothing else.
func (fl *Flow) Strings(v Value) (texts []string, all bool) {
	all = true
	for _, origin := range fl.Origins(v) {
		switch in := origin.Instr(); {
		case in.Op == summary.Const:
			texts = append(texts, in.Name)
		case in.Op == summary.BinOp && in.Name == "+" && fl.nesting < maxNesting:
			fl.nesting += maxNesting / 4
			left, allLeft := fl.Strings(origin.Arg(0).Whole())
			right, allRight := fl.Strings(origin.Arg(1).Whole())
			fl.nesting -= maxNesting / 4
			if all = all && allLeft && allRight && len(left) == 1 && len(right) == 1; all {
				texts = append(texts, left[0]+right[0])
			}
		default:
			all = false
		}
	}
	return texts, all
}

type tracer struct {
	*Flow
	concrete, keepUnset, local bool
	seen                       map[Value]bool
	found                      []Origin
}

func (fl *Flow) search(v Value, t tracer) []Origin {
	if !v.Valid() {
		return nil
	}
	if fl.nesting >= 2*maxNesting {
		return []Origin{{Value: v}}
	}
	fl.nesting++
	t.Flow, t.seen = fl, map[Value]bool{}
	t.trace(v.Ref, v.Path, nil)
	fl.nesting--
	return t.found
}

func (t *tracer) emit(at Ref, path Path, via *hop) {
	if origin := (Origin{Value{at, path}, via}); t.keepUnset || !origin.IsUnset() {
		t.found = append(t.found, origin)
	}
}

func (t *tracer) trace(at Ref, path Path, via *hop) {
	in := at.Instr()
	switch class := in.Type.Class; {
	case path.Empty():
	case class == summary.Pointer && path.first() != Deref:
		path = path.after(Deref)
	case class != summary.Pointer && !in.Type.Abstract() && path.first() == Deref:
		path = path.rest()
	}
	// One constant serves a whole function, and each way to it has guards of its own.
	if in.Op != summary.Const && in.Op != summary.Zero {
		if t.seen[Value{at, path}] {
			return
		}
		t.seen[Value{at, path}] = true
	}
	if len(t.seen) > maxTraceSteps || path.get().length > maxPathLength {
		t.found = append(t.found, Origin{Value{at, path}, via})
		return
	}
	if t.concrete && path.Empty() && !at.Type().Abstract() && (in.Op != summary.Zero || in.Type.Class == summary.Struct) {
		t.found = append(t.found, Origin{Value{at, path}, via})
		return
	}
	if !t.step(at, path, &hop{at, via}) {
		t.emit(at, path, via)
	}
}

// step follows the value one instruction back, and reports whether there was a way to.
func (t *tracer) step(at Ref, path Path, via *hop) bool {
	in := at.Instr()
	switch in.Op {
	case summary.Convert, summary.Box:
		t.trace(at.Arg(0), path, via)
	case summary.Assert, summary.TypeSwitch:
		if in.Type.Class == summary.Tuple {
			if (path.Member() == 0) != (in.Op == summary.Assert) {
				return false
			}
			path = path.rest()
		}
		t.trace(at.Arg(0), path, via)
	case summary.Phi:
		for i, pred := range at.Frame.Func.Blocks[in.Block].Preds {
			if edge := at.Frame.At(at.Frame.Func.Blocks[pred].End - 1); edge.IsLive() {
				t.trace(at.Arg(i), path, &hop{edge, via})
			}
		}
	case summary.Extract:
		t.trace(at.Arg(0), path.after(Member(int(in.Int))), via)
	case summary.Load:
		t.trace(at.Arg(0), path.after(Deref), via)
	case summary.FieldAddr:
		t.field(at, path.rest(), via)
	case summary.FieldValue:
		t.field(at, path, via)
	case summary.IndexAddr:
		t.trace(at.Arg(0), path.rest().after(Elem), via)
	case summary.Lookup:
		if in.Int == 1 {
			if path.Member() == 1 {
				return false
			}
			path = path.rest()
		}
		t.trace(at.Arg(0), path.after(Elem), via)
	case summary.Next:
		if path.Member() == 0 {
			return false
		}
		t.trace(at.Arg(0).Arg(0), path.rest().after([]Step{Key, Elem}[path.Member()-1]), via)
	case summary.Composite:
		return t.composite(at, path, via)
	case summary.Param:
		return t.parameter(at, path, via)
	case summary.Free:
		literal := at.Frame.Literal
		if literal.Valid() {
			t.trace(literal.Arg(at.Index-at.Frame.Func.Params), path, via)
		}
		return literal.Valid()
	case summary.Alloc, summary.Global, summary.Make:
		return !path.Empty() && t.contents(at, path, via)
	case summary.Builtin:
		if in.Name != "append" || path.Empty() {
			return false
		}
		for _, arg := range at.Args() {
			t.trace(arg, path, via)
		}
	case summary.Call, summary.Invoke, summary.CallValue:
		return t.result(at, path, via)
	default:
		return false
	}
	return true
}

func (t *tracer) composite(at Ref, path Path, via *hop) (found bool) {
	in := at.Instr()
	for i := range in.Args {
		if in.Fields == nil && path.first() == Elem || in.Fields != nil && in.Fields[i] == path.first().Name {
			t.trace(at.Arg(i), path.rest(), via)
			found = true
		}
	}
	return found
}

func (t *tracer) parameter(at Ref, path Path, via *hop) bool {
	frame := at.Frame
	if arg := frame.Args[at.Index]; arg.Valid() {
		if path.first() == Deref && !arg.Path.Empty() && !path.rest().Empty() {
			path = path.rest()
		}
		t.trace(arg.Ref, arg.Path.then(path), via)
		return true
	}
	if t.local {
		return false
	}
	if t.anyInstance(frame, path, via) {
		return true
	}
	if frame.Caller.Valid() {
		return false
	}
	callers := append(t.Invokes(frame.Func), t.Calls(frame.Func)...)
	for _, site := range callers {
		call := t.Root(site.Func).At(site.Index)
		t.trace(call.Arg(at.Index), path, &hop{call, via})
	}
	return len(callers) > 0 && len(t.Mentions(frame.Func)) == 0
}

func (t *tracer) result(at Ref, path Path, via *hop) bool {
	// ctx.Value(configKey{}).(Config)
	if at.Instr().Op == summary.Invoke && at.Arg(0).Instr().Type.Is(summary.Context) && !t.local {
		for _, value := range t.contextValues(at) {
			t.trace(value, path, via)
		}
		if len(t.contextValues(at)) > 0 {
			return true
		}
	}
	switch call := at.Library(); call.Role {
	case library.PassThrough:
		t.trace(at.Subject(), path, via)
		return true
	case library.PointerTo, library.DeepCopy:
		if call.Role == library.PointerTo {
			path = path.rest()
		}
		if !path.Empty() || call.Role == library.PointerTo {
			t.trace(at.Arg(0), path, via)
			return true
		}
	case library.For, library.Owns, library.Watches, library.EventFilter, library.BuilderOptions, library.BuilderOther:
		t.trace(at.Arg(0), path, via)
		return true
	case library.Complete:
		if path.Member() == 0 {
			t.trace(at.Arg(0), Path{}, via)
			return true
		}
	case library.None:
		callees := t.Callees(at)
		inner, member := path, 0
		if at.Instr().Type.Class == summary.Tuple {
			inner, member = path.rest(), path.Member()
		}
		for _, callee := range callees.Frames {
			for _, exit := range callee.Func.Returns() {
				if exit := callee.At(exit); exit.IsLive() && member < len(exit.Instr().Args) {
					t.trace(exit.Arg(member), inner, &hop{exit, via})
				}
			}
		}
		return len(callees.Frames) > 0 && !callees.Open
	}
	return false
}
