package nils

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// effect says what an instruction does to a part that lies in one of its operands.
func (m *Questions) effect(mn mention, part parts.Part, use reliance) state {
	rest, _ := mn.part.Holds(part)
	in, t := mn.at.Instr(), parts.Unboxed(mn.at.Arg(mn.operand)).Instr().Type
	// A pointer that is put aside may be used to set the part, unless it is only put in the arguments of a log.
	isPutAside := func() bool {
		isShared := t.Class == summary.Pointer || t.Abstract()
		return isShared && rest != "" && mn.at.Frame.Func.Matters(mn.at.Index)
	}
	switch in.Op {
	case summary.BinOp: // options.secure = spec.TLS != nil
		return state{safe: rest == "" && slices.ContainsFunc(code.Users(mn.at), keepsValue)}
	case summary.Range, summary.Builtin:
		return state{}
	case summary.Store:
		return state{safe: !namesRoot(mn) && mn.operand == 0, escapes: !namesRoot(mn) && isPutAside()}
	case summary.Composite, summary.MapUpdate, summary.Phi, summary.Bound:
		return state{escapes: isPutAside()}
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
	case library.DeepCopyInto:
		return state{safe: isSubject}
	}
	return state{}
}

func keepsValue(use flow.Ref) bool {
	return use.Instr().Op == summary.Store || use.Instr().Op == summary.Composite
}

// maySet reports whether a mention may lead to a part being set, before its function returns.
func (m *Questions) maySet(mn mention, part parts.Part, use reliance) bool {
	s := m.effect(mn, part, use)
	if s.safe || !s.escapes || use.Use == Owning || use.field == (summary.Field{}) {
		return s.safe || s.escapes
	}
	return m.isSetFrom(mn.at.Frame.Func, use.field, objectTypeOf(part))
}

// seesOnlyMetadata reports whether a library takes an object by the interface of all objects, which hides its spec.
func seesOnlyMetadata(mn mention, rest string) bool {
	_, inSpec := parts.CutPath(rest, "."+library.SpecField)
	t := mn.at.Arg(mn.operand).Instr().Type
	return inSpec && mn.at.Instr().Op == summary.Call && t.Abstract() && t.Is(summary.Object)
}

func (m *Questions) calleeEffect(mn mention, rest string, use reliance) (found state) {
	callees := m.calleesOf(mn.at)
	if len(callees) == 0 {
		return m.unknownEffect(mn, rest, use)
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
		escapes := found.escapes || s.escapes
		if s.source != 0 && mn.at.Instr().IsCall() {
			found, found.object = s, mn.at.Arg(mn.operand)
		}
		found.escapes = escapes
	}
	return found
}

// unknownEffect says what a call of code that is not read may do to a part.
func (m *Questions) unknownEffect(mn mention, rest string, use reliance) state {
	name := mn.at.Instr().Name
	onlyReads := library.KeepsMetadata(name) || library.OrderOf(name) == library.Encodes ||
		library.Has(name, library.Dereferences)
	switch {
	case onlyReads, isDecoding(mn), seesOnlyMetadata(mn, rest), isPassedByValue(mn, rest):
		return state{}
	case mn.at.Instr().Op == summary.CallValue && use.Use != Dereference:
		return safe // the caller's own function may make the map
	case mn.at.Instr().Op == summary.CallValue, m.Home(name) != nil, library.Has(name, library.SameType):
		return state{escapes: true}
	}
	// It takes reflection to set an optional field, and a pointer to where that lies.
	isCopy := parts.Unboxed(mn.at.Arg(mn.operand)).Instr().Type.Class == summary.Struct
	fills := library.Has(name, library.InPlace) || library.Has(name, library.Decoder) || !library.IsCore(name)
	return state{safe: use.Use != Dereference || fills && !isCopy}
}

// isPassedByValue reports whether an operand is the map or the pointer itself, which a callee cannot replace.
func isPassedByValue(mn mention, rest string) bool {
	value := parts.Unboxed(mn.at.Arg(mn.operand))
	return rest == "" && (value.Instr().Op == summary.Load || value.Role() == library.Getter)
}

// anywhere says what a function does to a part of one of its inputs, in whatever order.
func (m *Questions) anywhere(part parts.Part, use reliance) (found state) {
	if part.Path != "" && part.Root.Frame.Func.Generated {
		return state{escapes: true}
	}
	for _, mn := range m.mentionsOf(part.Root) {
		if _, holds := mn.part.Holds(part); !holds {
			continue
		}
		switch s := m.effect(mn, part, use); {
		case s.safe:
			return s
		case s.source != 0:
			s.escapes = s.escapes || found.escapes
			found = s
		case s.escapes:
			found.escapes = true
		}
	}
	return found
}
