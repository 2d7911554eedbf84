package eval

import (
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// IsTimeOfDay reports whether a value certainly holds the present time, to the second. The Clock tag
// says less: it also passes through code that may round the time off or leave it out.
func (s *State) IsTimeOfDay(v *Val) bool { return s.isTimeOfDay(v, maxCompareDepth) }

func (s *State) isTimeOfDay(v *Val, pointers int) bool {
	if content := s.stored(v); content != nil {
		return v.Original().Op == Cell && pointers > 0 && s.isTimeOfDay(content, pointers-1)
	}
	if !v.Is(Clock) && v.Op != With && v.Op != List {
		return false
	}
	switch v.Op {
	case Unknown:
		return v.Ref.Valid() && givesTimeOfDay(v.Ref)
	case Term:
		if v.Name != "+" && library.Lookup(v.Name).Role != library.Format && library.Lookup(v.Name).Role != library.SetCondition {
			return false
		}
	}
	return v.X != nil && s.isTimeOfDay(v.X, pointers) || v.Y != nil && v.Op != Copy && s.isTimeOfDay(v.Y, pointers)
}

// givesTimeOfDay reports whether a call reads the clock, or keeps the seconds of a time that may come from it.
func givesTimeOfDay(call flow.Ref) bool {
	name := call.Instr().Name
	if call.Role() == library.Clock {
		return strings.Contains(name, ".Now")
	}
	if len(call.Instr().Args) == 0 || !library.KeepsSeconds(name, call.Arg(-1).Instr().Name) {
		return false
	}
	time := call.Arg(0)
	return time.Instr().Op != summary.Call || givesTimeOfDay(time)
}
