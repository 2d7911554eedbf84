package nils

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// state is what is known of a part at some point. The zero state says that nothing has happened to it.
type state struct {
	// safe is set when the part may have been set or tested, or comes from code that is not known.
	safe bool
	// escapes is set when the object has gone where any of the program's own code may come by it.
	escapes bool
	// source is set when the part, at path in object, is as the instruction from left it.
	source       Source
	from, object flow.Ref
	path         string
	// input is set when the part is as the function's caller passed it.
	input parts.Part
	// field is set when the part has been taken from another field: service.Labels = widget.Spec.Labels
	field summary.Field
}

// reliance is a use of a field, which is zero for a bare parameter.
type reliance struct {
	Use
	field summary.Field
}

var safe = state{safe: true}

// mention is an instruction that has a part as an operand.
type mention struct {
	at      flow.Ref
	operand int
	part    parts.Part
}

// mentionsOf lists the instructions that may set, test or hand on a part of a root.
func (m *Questions) mentionsOf(root flow.Ref) []mention {
	byRoot, ok := m.mentions[root.Frame.Func]
	if !ok {
		byRoot = map[flow.Ref][]mention{}
		for at := range parts.Instructions(root.Frame) {
			switch at.Instr().Op {
			case summary.Call, summary.Invoke, summary.CallValue, summary.Closure, summary.Bound, summary.Builtin,
				summary.Store, summary.MapUpdate, summary.Composite, summary.BinOp, summary.Range, summary.Phi:
				for operand, arg := range at.Args() {
					if op := arg.Instr().Op; op != summary.Const && op != summary.Zero {
						part := parts.Local(arg)
						byRoot[part.Root] = append(byRoot[part.Root], mention{at, operand, part})
					}
				}
			}
		}
		m.mentions[root.Frame.Func] = byRoot
	}
	return byRoot[root]
}

// follows reports whether an instruction comes after a fill, if there is one.
func follows(fill, at flow.Ref) bool {
	function := at.Frame.Func
	return !fill.Valid() || function.Precedes(fill.Index, at.Index) && !function.Dominates(at.Index, fill.Index)
}

// before says what is known of a part when an instruction of the same function runs. The instructions via
// are those that carry it to the place that is asked about.
func (m *Questions) before(point flow.Ref, part parts.Part, use reliance, via ...flow.Ref) state {
	fill, isSafe := m.lastFill(point, part, use, via)
	switch {
	case isSafe:
		return safe
	case !fill.at.Valid():
		return m.initially(point, part, use, via)
	}
	if value, rest, ok := assignment(fill, part); ok {
		return m.assigned(transfer{point, fill.at, part, append(slices.Clip(via), fill.at)}, value, rest, use)
	}
	return m.effect(fill, part, use)
}

// lastFill returns the last mention to fill a part that has always run before a point, if there is one, and
// reports whether the part may have been set since, or tested.
func (m *Questions) lastFill(point flow.Ref, part parts.Part, use reliance, via []flow.Ref) (fill mention, isSafe bool) {
	function := point.Frame.Func
	var others []mention
	for _, mn := range m.mentionsOf(part.Root) {
		_, holds := mn.part.Holds(part)
		if !holds || mn.at == point || !function.Precedes(mn.at.Index, point.Index) || slices.Contains(via, mn.at) {
			continue
		}
		if function.Dominates(point.Index, mn.at.Index) {
			continue // it comes too late for the first round of the loop
		}
		isLater := !fill.at.Valid() || function.Dominates(fill.at.Index, mn.at.Index)
		if isLater && function.Dominates(mn.at.Index, point.Index) && m.fills(mn, part, use) {
			fill = mn
		} else {
			others = append(others, mn)
		}
	}
	for _, mn := range others {
		if follows(fill.at, mn.at) && m.maySet(mn, part, use) {
			return fill, true
		}
	}
	return fill, m.whileNil(part, fill.at, use.Use).avoids(point)
}

func (m *Questions) fills(mn mention, part parts.Part, use reliance) bool {
	_, _, assigns := assignment(mn, part)
	return assigns || m.effect(mn, part, use).source != 0 && !m.maySet(mn, part, use)
}

// assignment returns the value that a mention puts around a part, with the path from there to the part.
func assignment(mn mention, part parts.Part) (value flow.Ref, rest string, ok bool) {
	switch call := mn.at.Library(); {
	case mn.at.Instr().Op == summary.Store && mn.operand == 0 && !namesRoot(mn):
		rest, ok = mn.part.Holds(part)
		return mn.at.Arg(1), rest, ok
	case call.Role == library.Setter && mn.operand == 0:
		rest, ok = mn.part.InMetadata(call.Text).Holds(part)
		return mn.at.Arg(1), rest, ok
	case call.Role == library.DeepCopyInto && mn.operand == call.Arg && mn.operand > 0:
		rest, ok = mn.part.Holds(part)
		return mn.at.Arg(0), rest, ok
	}
	return value, "", false
}

// namesRoot reports whether a store only puts a pointer in the captured variable that stands for it.
func namesRoot(store mention) bool {
	return parts.Local(store.at.Arg(0)) == parts.Local(store.at.Arg(1))
}

type effectKey struct {
	function *program.Func
	// value is one of the function's instructions, or counts its results from -1 down.
	value int
	path  string
	use   reliance
}

func (m *Questions) remembered(key effectKey, find func() state) state {
	s, ok := m.effects[key]
	if !ok {
		m.effects[key] = safe // what a recursive call sees
		s = find()
		m.effects[key] = s
	}
	return s
}
