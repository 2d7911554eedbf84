package nils

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// state is what is known of a part at some point. The zero state says that nothing has happened to it.
type state struct {
	// safe is set when the part may have been set or tested, or comes from code that is not known.
	safe bool
	// source is set when the part, at path in object, is as the instruction from left it.
	source       Source
	from, object flow.Ref
	path         string
	// input is set when the part is as the function's caller passed it.
	input parts.Part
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

// before says what is known of a part when an instruction of the same function runs.
func (m *Questions) before(point flow.Ref, part parts.Part, use Use) state {
	function := point.Frame.Func
	// Of the mentions that fill the whole object, the last that has always run wipes out those before it.
	var fill mention
	var others []mention
	for _, mn := range m.mentionsOf(part.Root) {
		if _, holds := mn.part.Holds(part); !holds || mn.at == point || !function.Precedes(mn.at.Index, point.Index) {
			continue
		}
		isLater := !fill.at.Valid() || function.Dominates(fill.at.Index, mn.at.Index)
		if isLater && function.Dominates(mn.at.Index, point.Index) && m.fills(mn, part, use) {
			fill = mn
		} else {
			others = append(others, mn)
		}
	}
	counts := func(at flow.Ref) bool {
		return !fill.at.Valid() || function.Precedes(fill.at.Index, at.Index) && !function.Dominates(at.Index, fill.at.Index)
	}
	for _, mn := range others {
		if counts(mn.at) && m.effect(mn, part, use).safe && !isBypassed(mn.at, point) {
			return safe
		}
	}
	for _, guard := range point.Guards() {
		isAfterFill := !fill.at.Valid() || function.Dominates(fill.at.Index, guard.Branch.Index)
		if isAfterFill && m.mayImply(guard, part, use) {
			return safe
		}
	}
	switch {
	case !fill.at.Valid():
		return m.initially(point, part, use)
	case fill.at.Instr().Op == summary.Store:
		rest, _ := fill.part.Holds(part)
		return m.assigned(fill.at, fill.at.Arg(1), rest, part, use)
	}
	return m.effect(fill, part, use)
}

func (m *Questions) fills(mn mention, part parts.Part, use Use) bool {
	if mn.at.Instr().Op == summary.Store {
		return mn.operand == 0 && !namesRoot(mn)
	}
	return m.effect(mn, part, use).source != 0
}

// namesRoot reports whether a store only puts a pointer in the captured variable that stands for it.
func namesRoot(store mention) bool {
	return parts.Local(store.at.Arg(0)) == parts.Local(store.at.Arg(1))
}

// assigned says what is known of a part once the value around it, at the distance rest, has been stored.
func (m *Questions) assigned(store, value flow.Ref, rest string, part parts.Part, use Use) state {
	for value.Instr().Op == summary.Composite && rest != "" {
		name, _, _ := strings.Cut(rest[1:], ".")
		at := slices.Index(value.Instr().Fields, name)
		switch {
		case value.Instr().Fields == nil && len(value.Args()) == 1: // append(list, item)
			at = 0
		case value.Instr().Fields == nil:
			return safe
		case at < 0:
			return built(store, part)
		}
		value, rest = value.Arg(at), rest[1+len(name):]
	}
	if rest == "" {
		return safe
	}
	return m.before(store, parts.Local(value).Select(rest), use)
}

// isDecoding reports whether a mention fills an object from an admission request.
func isDecoding(mn mention) bool {
	return mn.part.Path == "" && mn.at.Instr().IsCall() && library.Has(mn.at.Instr().Name, library.Delivery)
}

func built(at flow.Ref, part parts.Part) state {
	if !part.Root.Instr().Type.Is(summary.Object) {
		return safe
	}
	return state{source: Built, from: at, object: part.Root, path: part.Path}
}

// initially says what is known of a part when its root has just been made.
func (m *Questions) initially(point flow.Ref, part parts.Part, use Use) state {
	root, member := part.Root, 0
	if root.Instr().Op == summary.Extract {
		root, member = root.Arg(0), int(root.Instr().Int)
	}
	switch in, call := root.Instr(), root.Library(); {
	case in.Op == summary.Param, in.Op == summary.Free:
		return state{input: part}
	case in.Op == summary.Alloc:
		if at := slices.IndexFunc(m.mentionsOf(root), isDecoding); at >= 0 {
			return state{source: Delivered, from: m.mentionsOf(root)[at].at, object: root, path: part.Path}
		}
		return built(root, part)
	case in.Op == summary.Phi && in.Type.Is(summary.Object):
		// var old *v1.Widget; if isUpdate { old = ... }
		if others := slices.DeleteFunc(root.Args(), parts.IsConstant); len(others) == 1 && root.Loops() == nil {
			if s := m.before(root, parts.Local(others[0]).Select(part.Path), use); s.source == Delivered {
				return s
			}
		}
	case call.Role == library.DeepCopy:
		original := parts.Local(root.Arg(0)).Select(part.Path)
		// for key := range original.Data { copied.Data[key] = ... }
		if use == MapWrite && m.before(point, original, use).safe {
			return safe
		}
		return m.before(root, original, use)
	case in.Op == summary.Phi && in.Type.Class == summary.Slice, in.Op == summary.Builtin && in.Name == "append":
		return m.gathered(root, part.Path, use)
	case call.Role == library.Request && call.Verb == "get":
		return state{source: Read, from: root, object: part.Root, path: part.Path}
	case call.Role == library.Request && call.Verb == "list":
		return state{source: Listed, from: root, object: part.Root, path: part.Path}
	case in.IsCall():
		if callees := m.calleesOf(root); len(callees) == 1 {
			return m.returned(callees[0], member, part.Path, use)
		}
	}
	return safe
}

// gathered says what is known of a part of the elements of a slice that a function appends to.
func (m *Questions) gathered(slice flow.Ref, path string, use Use) state {
	return m.remembered(effectKey{slice.Frame.Func, slice.Index, path, use}, func() state {
		found, seen := safe, map[flow.Ref]bool{}
		for work := []flow.Ref{slice}; len(work) > 0; work = work[1:] {
			switch at, in := work[0], work[0].Instr(); {
			case seen[at], in.Op == summary.Zero, in.Op == summary.Make:
			case in.Op == summary.Phi:
				work = append(work, at.Args()...)
			case in.Op == summary.Builtin && in.Name == "append":
				if found = m.before(at, parts.Local(at.Arg(1)).Select(path), use); found.source == 0 {
					return safe
				}
				work = append(work, at.Arg(0))
			case in.Op != summary.Convert || at.Arg(0).Instr().Op != summary.Alloc || len(code.Users(at.Arg(0))) > 1:
				return safe // anything but []T{}
			}
			seen[work[0]] = true
		}
		return found
	})
}

type effectKey struct {
	function *program.Func
	// value is one of the function's instructions, or counts its results from -1 down.
	value int
	path  string
	use   Use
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

// returned says what is known of a part of a function's result.
func (m *Questions) returned(function *program.Func, member int, path string, use Use) state {
	return m.remembered(effectKey{function, -1 - member, path, use}, func() state {
		found := safe
		for _, index := range function.Returns() {
			exit := m.Root(function).At(index)
			if exit.Arg(member).Instr().Op == summary.Zero {
				continue
			}
			if found = m.before(exit, parts.Local(exit.Arg(member)).Select(path), use); found.source == 0 {
				return safe
			}
		}
		return found
	})
}

// effect says what an instruction does to a part that lies in one of its operands.
func (m *Questions) effect(mn mention, part parts.Part, use Use) state {
	rest, _ := mn.part.Holds(part)
	in, t := mn.at.Instr(), parts.Unboxed(mn.at.Arg(mn.operand)).Instr().Type
	isShared := t.Class == summary.Pointer || t.Abstract()
	switch in.Op {
	case summary.BinOp, summary.Range:
		return state{safe: rest == ""}
	case summary.Builtin:
		return state{safe: rest == "" && in.Name == "len"}
	case summary.Store:
		// A pointer that is put aside may be used to set the part.
		return state{safe: !namesRoot(mn) && (mn.operand == 0 || isShared)}
	case summary.Composite, summary.MapUpdate, summary.Phi, summary.Bound:
		return state{safe: isShared}
	}
	call := mn.at.Library()
	isSubject := call.Arg == mn.operand
	switch call.Role {
	case library.None:
		return m.calleeEffect(mn, rest, use)
	case library.Request:
		if !isSubject || !call.IsRead() || call.Style != library.RuntimeClient {
			return state{}
		}
		s := state{source: Read, from: mn.at, object: mn.at.Subject(), path: rest}
		if call.Verb == "list" {
			s.source = Listed
		}
		return s
	case library.Setter, library.SetEntry:
		_, sets := mn.part.InMetadata(call.Text).Holds(part)
		return state{safe: sets}
	case library.IsZero, library.Equal:
		return state{safe: rest == ""}
	case library.DeepCopyInto:
		return state{safe: isSubject}
	}
	return state{}
}

func (m *Questions) calleeEffect(mn mention, rest string, use Use) (found state) {
	callees := m.calleesOf(mn.at)
	if len(callees) == 0 {
		name := mn.at.Instr().Name
		onlyReads := library.ReadsOnlyIdentity(name) || library.OrderOf(name) == library.Encodes
		return state{safe: !onlyReads && !isDecoding(mn)}
	}
	for _, callee := range callees {
		input, ok := parts.Parameter(mn.at, mn.operand, callee)
		if !ok {
			continue
		}
		s := m.remembered(effectKey{callee, input, rest, use}, func() state {
			return m.anywhere(parts.Part{Root: m.Root(callee).At(input), Path: rest}, use)
		})
		if s.safe {
			return s
		}
		if s.source != 0 && mn.at.Instr().IsCall() {
			found, found.object = s, mn.at.Arg(mn.operand)
		}
	}
	return found
}

// anywhere says what a function does to a part of one of its inputs, in whatever order.
func (m *Questions) anywhere(part parts.Part, use Use) (found state) {
	if strings.Count(part.Path, ".") > 0 && part.Root.Frame.Func.Generated {
		return safe
	}
	for _, mn := range m.mentionsOf(part.Root) {
		if _, holds := mn.part.Holds(part); !holds {
			continue
		}
		switch s := m.effect(mn, part, use); {
		case s.safe:
			return s
		case s.source != 0:
			found = s
		}
	}
	return found
}
