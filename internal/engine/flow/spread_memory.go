package flow

import (
	"slices"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// store follows a value into the variable, struct or container that holder refers to.
func (s *spreader) store(u Use, holder Ref) {
	u.Holder = holder
	var variable Ref
	var field string
	u.Place, variable, field = s.placeOf(holder)
	stored := s.recordOperand(u, u.From.At.Index) // as the key of a map, and as its value
	switch {
	case stored == nil:
	case s.Shared && u.Place != Place{}:
		s.share(stored)
	case variable.Valid() && (field == "" || !s.Shared):
		inside := stored.next(variable)
		if field != "" {
			inside.part = field
		}
		s.reach(inside)
	}
}

// PlaceOf returns the innermost Place that a value is taken from, or the zero Place.
func (fl *Flow) PlaceOf(value Ref) Place {
	place, _, _ := fl.placeOf(value)
	return place
}

// placeOf returns the innermost Place on the way to an address or container, the local variable
// that it lies in, and the field of that variable. Each may be missing.
func (fl *Flow) placeOf(holder Ref) (place Place, variable Ref, field string) {
	for range MaxDepth {
		switch in := holder.Instr(); in.Op {
		case summary.FieldAddr, summary.FieldValue:
			if field = in.Name; place == (Place{}) && fl.isPlace(in.Owner) {
				place = Place{Owner: in.Owner, Name: in.Name}
			}
			holder = holder.Arg(0)
		case summary.IndexAddr, summary.Load, summary.Lookup, summary.Convert:
			holder = holder.Arg(0)
		case summary.Global:
			if place == (Place{}) && fl.Home(in.Name) != nil {
				place.Name = in.Name
			}
			return place, Ref{}, field
		case summary.Free:
			if !holder.Frame.Literal.Valid() {
				return place, Ref{}, field
			}
			holder = holder.Frame.Literal.Arg(holder.Index - holder.Frame.Func.Params)
		case summary.Param:
			arg := holder.Frame.Args[holder.Index]
			if !arg.Valid() || !arg.Path.Empty() {
				return place, holder, field
			}
			holder = arg.Ref
		default:
			return place, holder, field
		}
	}
	return place, Ref{}, field
}

func (fl *Flow) isPlace(owner string) bool { return fl.InProject(owner) && !fl.IsAPIType(owner) }

// Mentioned lists the instructions that give the address or the value of a place.
func (fl *Flow) Mentioned(place Place) []Ref {
	if place.Owner == "" {
		return fl.inRoots(fl.GlobalUses(place.Name))
	}
	return fl.inRoots(fl.FieldUses(place))
}

func (s *spreader) share(stored *Use) {
	for _, at := range s.Mentioned(stored.Place) {
		read := stored.next(at)
		read.Kept = true
		s.reach(read)
	}
}

func (s *spreader) literal(u Use, position int) {
	switch in := u.At.Instr(); {
	case in.Fields == nil, library.NamesAPI(in.Owner):
		s.reach(u)
	case !s.Shared:
		u.part = in.Fields[position]
		s.reach(u)
	case s.isPlace(in.Owner):
		u.Place = Place{Owner: in.Owner, Name: in.Fields[position]}
		if stored := s.recordOperand(u, position); stored != nil {
			s.share(stored)
		}
	}
}

func (s *spreader) capture(u Use, position int) {
	function := u.At.Frame.Func.Callee(u.At.Index)
	if function == nil {
		return
	}
	inner := u.From.next(s.Root(function).At(function.Params + position))
	inner.Kept = true
	// A closure that is called on the spot keeps its context, and keeps nothing.
	for _, index := range u.At.Frame.Func.Uses(u.At.Index) {
		if call := u.At.Frame.At(index); call.Instr().Op == summary.CallValue || call.Role() == library.FindCondition {
			frames := s.Callees(call).Frames
			if call.Instr().Op != summary.CallValue {
				frames = s.Callbacks(call, u.At.Whole(), Callback).Frames
			}
			if at := slices.IndexFunc(frames, func(f *Frame) bool { return f.Func == function }); at >= 0 {
				s.reach(u.From.next(frames[at].At(inner.At.Index)))
				return
			}
		}
	}
	s.reach(inner)
}
