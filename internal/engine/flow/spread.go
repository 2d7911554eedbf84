package flow

import (
	"slices"
	"strconv"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Spread says how to follow a value forwards.
type Spread struct {
	// Limit, if set, bounds the number of uses.
	Limit int
	// Shared goes on from a field or global to every place that reads it.
	Shared bool
	// Choices goes on from a branch to the constants that it chooses among.
	Choices bool
	// AnyComparison follows a value once, whatever it has been compared with.
	AnyComparison bool
	// Passes says whether the result of a library call stands for the argument that reached it.
	Passes func(call Ref) bool
}

// Place is a field of a first-party struct or, with no Owner, a global.
type Place = summary.Field

// Use is an instruction that a value, or something made from it, reaches.
type Use struct {
	At   Ref
	From *Use
	// Against is what the value was last compared with or looked up by, on the way here.
	Against Value
	// Place is where the instruction stores the value, and Holder the address or map that it stores through.
	Place  Place
	Holder Ref
	// Kept is set once the value has been through a Place or a captured variable.
	Kept bool

	// part is the one field or tuple member of At's value that was reached, if not all of it.
	part string
	// judged is set once the value is a verdict on the original, and no longer a piece of it.
	judged bool
}

// Decides reports whether the use is a branch, other than one that ends a loop over the value.
func (u *Use) Decides() bool {
	op := u.At.Instr().Op
	return op == summary.Switch || op == summary.If && !u.At.CountsRounds()
}

// IsComparison reports whether this is the use at which the value meets Against.
func (u *Use) IsComparison() bool { return u.Against.Valid() && u.Against != u.From.Against }

// CountsRounds reports whether the instruction is the test of a loop over a range.
func (r Ref) CountsRounds() bool {
	if r.Instr().Op != summary.If || !(Guard{Branch: r}).IsLoopTest() {
		return false
	}
	cond := r.Arg(0).Instr()
	return cond.Op == summary.BinOp && cond.Name[0] == '<' || cond.Op == summary.Extract && r.Arg(0).Arg(0).Instr().Op == summary.Next
}

// Follow lists the uses of the values, the nearest first.
func (fl *Flow) Follow(how Spread, values ...Ref) []*Use {
	s := spreader{Flow: fl, Spread: how, seen: map[useKey]bool{}, contexts: map[*program.Func]int{}}
	for _, value := range values {
		s.reach(Use{At: value})
	}
	for i := 0; i < len(s.reached) && (how.Limit == 0 || len(s.uses) < how.Limit); i++ {
		value := s.reached[i]
		for _, index := range value.At.Frame.Func.Uses(value.At.Index) {
			if at := value.At.Frame.At(index); at.IsLive() {
				s.use(value, value.next(at))
			}
		}
	}
	return s.uses
}

type useKey struct {
	at      Ref
	against Value
	part    string
	kept    bool
	operand int
}

// ownValue stands for an operand where it is the instruction's own value that is meant.
const ownValue = -1

type spreader struct {
	*Flow
	Spread
	// reached are the uses whose own values are followed in turn.
	uses, reached []*Use
	seen          map[useKey]bool
	contexts      map[*program.Func]int
}

func (u *Use) next(at Ref) Use {
	return Use{At: at, From: u, Against: u.Against, Kept: u.Kept, judged: u.judged, part: u.part}
}

func (s *spreader) isNew(u Use, operand int) bool {
	key := useKey{u.At, u.Against, u.part, u.Kept, operand}
	if s.AnyComparison {
		key.against = Value{}
	}
	known := s.seen[key]
	s.seen[key] = true
	return !known
}

// reach records an instruction whose value stands for the one that is followed.
func (s *spreader) reach(u Use) {
	if s.isNew(u, ownValue) {
		s.uses, s.reached = append(s.uses, &u), append(s.reached, &u)
	}
}

// record records an instruction that only consumes the value. It returns nil if that is known already.
func (s *spreader) record(u Use) *Use { return s.recordOperand(u, 0) }

// recordOperand is record for an instruction that passes each of its operands on by itself.
func (s *spreader) recordOperand(u Use, position int) *Use {
	if !s.isNew(u, position) {
		return nil
	}
	s.uses = append(s.uses, &u)
	return &u
}

func (s *spreader) use(value *Use, u Use) {
	in := u.At.Instr()
	first := in.Args[0] == value.At.Index
	if u.part == presence && in.IsCall() && u.At.Frame.Func.Callee(u.At.Index) == nil {
		return // what a library makes of it says nothing of the choice
	}
	switch in.Op {
	case summary.Extract:
		s.selectPart(u, strconv.Itoa(int(in.Int)))
	case summary.FieldAddr, summary.FieldValue:
		s.selectPart(u, in.Name)
	case summary.BinOp:
		if in.Name == "==" || in.Name == "!=" {
			u.compare(u.At.Arg(slices.Index(in.Args, value.At.Index) ^ 1).Whole())
		}
		s.reach(u)
	case summary.Lookup:
		if first {
			u.Against = u.At.Arg(1).Whole()
		} else {
			u.compare(u.At.Arg(0).Select(Key))
		}
		s.reach(u)
	case summary.IndexAddr:
		if first {
			s.reach(u)
		}
	case summary.Store, summary.MapUpdate:
		if !first {
			s.store(u, u.At.Arg(0))
		}
	case summary.Composite:
		s.literal(u, slices.Index(in.Args, value.At.Index))
	case summary.Closure:
		s.capture(u, slices.Index(in.Args, value.At.Index))
	case summary.Return:
		s.leave(u, slices.Index(in.Args, value.At.Index))
	case summary.Call, summary.Invoke, summary.CallValue:
		s.call(u, slices.Index(in.Args, value.At.Index))
	case summary.If, summary.Switch:
		s.branch(u)
	case summary.Phi, summary.UnOp, summary.Convert, summary.Box, summary.Assert, summary.Load, summary.Range, summary.Next, summary.Builtin:
		s.reach(u)
	}
}

func (u *Use) compare(other Value) {
	if t := other.Instr().Type; !u.judged && other.Instr().Op != summary.Zero && t.Class != summary.Number && !t.IsError() {
		u.Against = other
	}
	u.judged = true
}

func (s *spreader) selectPart(u Use, name string) {
	if u.part == "" || u.part == name {
		u.part = ""
		s.reach(u)
	}
}

func (s *spreader) call(u Use, position int) {
	in := u.At.Instr()
	frames := s.Callees(u.At).Frames
	for _, frame := range frames {
		// Where the ways to a function multiply, it is followed once more for all of them.
		if s.contexts[frame.Func]++; s.contexts[frame.Func] > MaxContexts+len(s.Calls(frame.Func)) {
			frame = s.Root(frame.Func)
		}
		if parameter := frame.Func.Params - len(in.Args) + position; parameter >= 0 && (position > 0 || in.Op != summary.CallValue) {
			s.reach(u.From.next(frame.At(parameter)))
		}
	}
	switch {
	case len(frames) > 0 && in.Op == summary.CallValue && position == 0:
		s.reach(u)
	case len(frames) > 0:
	case library.Decodes(in.Name) && position == 0 && len(in.Args) > 1 && u.At.Arg(1).Instr().Op == summary.Box:
		u.part = ""
		s.store(u, u.At.Arg(1).Arg(0))
	case library.Holds(in.Name) && position > 0:
		s.store(u, u.At.Arg(0))
	case s.Passes(u.At):
		s.compute(u, position)
	default:
		s.record(u)
	}
}

// compute follows a value through a library call, and into the functions that the call applies to it.
func (s *spreader) compute(u Use, position int) {
	applied := false
	for i, arg := range u.At.Args() {
		switch t := arg.Instr().Type; {
		case i == position:
		case t.Class == summary.Signature:
			for _, frame := range s.Callbacks(u.At, arg.Whole(), Callback).Frames {
				for parameter := range frame.Func.Params {
					s.reach(u.next(frame.At(parameter)))
					applied = true
				}
			}
		case u.At.Instr().Type.Results()[0].Class == summary.Bool:
			u.compare(arg.Whole())
		}
	}
	if !applied || u.At.Instr().Type.Class != summary.Bool {
		u.part = ""
		s.reach(u)
	}
}

func (s *spreader) leave(u Use, position int) {
	frame, exit := u.At.Frame, s.recordOperand(u, position)
	if exit == nil {
		return
	}
	calls := []Ref{frame.Caller}
	if !frame.Caller.Valid() {
		calls = s.inRoots(slices.Concat(s.Calls(frame.Func), s.Invokes(frame.Func)))
		// A function value that returns a truth value stands for that value.
		if s.Shared && len(u.At.Instr().Args) == 1 && u.At.Arg(0).Instr().Type.Class == summary.Bool && frame.Func.Params <= 1 {
			for _, value := range s.inRoots(s.Mentions(frame.Func)) {
				s.reach(exit.next(value))
			}
		}
	}
	for _, call := range calls {
		if result := exit.next(call); call.Instr().IsCall() && (frame.Entry == Called || call.Role() != library.Poll) {
			if call.Instr().Type.Class == summary.Tuple {
				result.part = strconv.Itoa(position)
			}
			s.reach(result)
		}
	}
}

func (fl *Flow) inRoots(sites []program.Site) []Ref {
	refs := make([]Ref, len(sites))
	for i, site := range sites {
		refs[i] = fl.Root(site.Func).At(site.Index)
	}
	return refs
}
