package flow

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

func (s *spreader) branch(u Use) {
	if !u.Decides() {
		return
	}
	if u.At.Instr().Op == summary.If {
		s.choose(u, side(0)|side(1))
		return
	}
	for i, label := range u.At.Args()[1:] {
		if arm := u; label != u.At.Arg(0) {
			arm.compare(label.Whole())
			s.choose(arm, side(i))
		}
	}
}

// choose follows a value from a branch to the constants that the given sides of it pass on.
func (s *spreader) choose(u Use, taken uint64) {
	u.judged, u.part = true, ""
	branch := s.record(u)
	if branch == nil || !s.Choices || u.At.IsCheck() {
		return
	}
	frame, from := u.At.Frame, int(u.At.Instr().Block)
	function, all := frame.Func, uint64(0)
	for i := range function.Blocks[from].Succs {
		all |= side(i)
	}
	reached := sides(function, from)
	// What follows an early return from set-up is there, or not, together with the controller.
	isFinal := !slices.Contains(reached, all) && len(function.Graph().LoopsAround(from)) == 0
	if isFinal && s.Reaches(function)&program.SetUp != 0 && !frame.returnsVerdict() {
		return
	}
	isChosen := func(block int) bool { return reached[block]&taken != 0 && reached[block] != all }
	for b, block := range function.Blocks {
		for index := block.Start; index < block.End; index++ {
			at := frame.At(index)
			if at.Instr().Op != summary.Phi {
				if isChosen(b) {
					s.chosen(branch.next(at))
				}
				continue
			}
			for i, pred := range block.Preds {
				switch {
				case pred != from && (!isChosen(pred) || isChosen(b)):
				case at.Arg(i).isVerdict():
					s.reach(branch.next(at))
				case at.Arg(i).Instr().Op == summary.Zero && at.mayBeAbsent():
					s.reach(branch.next(at).asPresence())
				}
			}
		}
	}
}

func (s *spreader) chosen(u Use) {
	switch in := u.At.Instr(); {
	case in.Op == summary.Return:
		for i, result := range u.At.Args() {
			if result.isVerdict() || result.Instr().Type.Class == summary.Bool {
				s.leave(u, i)
			}
		}
	case in.Op == summary.Store, in.Op == summary.MapUpdate, in.Op == summary.Call && library.Holds(in.Name):
		if value := u.At.Arg(-1); value.isVerdict() || in.Op == summary.MapUpdate && value.Instr().Type.Name == "struct{}" {
			s.store(u, u.At.Arg(0))
		} else if in.Op == summary.Store && value.mayBeAbsent() && s.isPlace(u.At.Arg(0).Instr().Owner) {
			s.store(u.asPresence(), u.At.Arg(0))
		}
	}
}

// presence is the part of a value that says whether it is nil. No field has this name, so none is followed:
//
//	if served { r.monitor = newMonitor() }
const presence = "!= nil"

func (u Use) asPresence() Use {
	u.part = presence
	return u
}

// mayBeAbsent reports whether the value is of a type whose nil can stand for "none".
func (r Ref) mayBeAbsent() bool {
	t := r.Instr().Type
	return (t.Class == summary.Pointer || t.Abstract()) && !t.IsError()
}

func (f *Frame) returnsVerdict() bool {
	return slices.ContainsFunc(f.Func.Returns(), func(exit int) bool { return slices.ContainsFunc(f.At(exit).Args(), Ref.isVerdict) })
}

// isVerdict reports whether the value is a truth value or one of an enumeration.
func (r Ref) isVerdict() bool {
	in := r.Instr()
	return (in.Op == summary.Const || in.Op == summary.Zero) && !in.Type.Refers() &&
		(in.Type.Class == summary.Bool || in.Type.Named != "" && in.Type.Named != library.Duration)
}
