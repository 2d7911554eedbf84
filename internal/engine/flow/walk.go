package flow

import (
	"fmt"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Limits on one walk.
const (
	MaxFrames = 20000
	// MaxContexts bounds the frames of one function, where the ways to it multiply. Each place that
	// calls it, or a function on the way to it, adds one.
	MaxContexts = 150
	// A function that leads to something of interest may have more, as long as the walk is small.
	maxFruitfulContexts = 1500
	smallWalk           = 8000
)

// Tree is what a walk found.
type Tree struct {
	Top *Frame
	// Frames and Sites are in the order of the source, callees where they are called.
	Frames []*Frame
	Sites  []Ref
	// Cut are the calls that a limit kept the walk out of.
	Cut []Ref
	// Open are the calls of function values and first-party interfaces that could not be resolved.
	Open []Ref
}

// Walk visits the code that a frame may run, as far as that leads to something of interest.
func (fl *Flow) Walk(top *Frame, interest program.Interest) *Tree {
	w := walker{Flow: fl, interest: interest, tree: &Tree{Top: top}, contexts: map[*program.Func]int{}, fruitful: map[*program.Func]bool{}}
	w.frame(top)
	return w.tree
}

type walker struct {
	*Flow
	interest program.Interest
	tree     *Tree
	contexts map[*program.Func]int
	// found counts the frames that have something of interest themselves, and fruitful holds the
	// functions that have led to one.
	found    int
	fruitful map[*program.Func]bool
}

func (w *walker) frame(frame *Frame) {
	w.contexts[frame.Func]++
	w.tree.Frames = append(w.tree.Frames, frame)
	found := w.found
	if frame.Func.Own&w.interest != 0 {
		w.found++
	}
	for _, index := range frame.Func.Notable {
		at := frame.At(index)
		if !at.IsLive() {
			continue
		}
		if callee := frame.Func.Callee(index); callee == nil {
			w.tree.Sites = append(w.tree.Sites, at)
			// Controllers share the helpers that add their watches, so each has the limit to itself.
			if role := at.Role(); role == library.NewBuilder || role == library.NewController {
				clear(w.contexts)
			}
		} else if w.Reaches(callee)&w.interest == 0 {
			continue
		}
		w.instruction(at)
	}
	if w.found > found {
		w.fruitful[frame.Func] = true
	}
}

func (w *walker) instruction(at Ref) {
	in := at.Instr()
	switch {
	case in.Op == summary.Box:
		for _, method := range w.HandedMethods(at.Site()) {
			w.descend(at, w.Methods(at, Origin{Value: at.Arg(0).Whole()}, method.Method.Name))
		}
	case in.IsCall():
		callees := w.Callees(at)
		w.descend(at, callees)
		if callees.Open && !callees.Cut && callees.Recursive == nil && at.Role() == library.None && (in.Op == summary.CallValue || in.Op == summary.Invoke && w.Home(in.Name) != nil) {
			w.tree.Open = append(w.tree.Open, at)
		}
		if len(callees.Frames) == 0 {
			w.callbacks(at)
		}
	default:
		w.callbacks(at)
	}
}

func (w *walker) callbacks(at Ref) {
	for i, arg := range at.Args() {
		switch t := arg.Instr().Type; {
		case i == 0 && at.Instr().Op == summary.CallValue:
		case t.Class == summary.Signature:
			w.descend(at, w.Callbacks(at, arg.Whole(), EntryOf(at)))
		case t.Class == summary.Slice && t.Elem.Class == summary.Signature:
			w.descend(at, w.Callbacks(at, arg.Select(Elem), EntryOf(at)))
		}
	}
}

// EntryOf says how the third-party code at an instruction runs the functions that it is given.
func EntryOf(at Ref) Entry {
	switch runs := at.Library().Runs; {
	case at.Instr().Mode == summary.Go, runs == library.InGoroutine:
		return Spawned
	case runs == library.AtOnce:
		return Callback
	}
	return Handed
}

func (w *walker) descend(at Ref, callees Callees) {
	cut := callees.Cut
	for _, frame := range callees.Frames {
		switch {
		case w.Reaches(frame.Func)&w.interest == 0:
		case len(w.tree.Frames) >= MaxFrames:
			cut = true
		case w.isCrowded(frame):
			// Reaches goes by signatures. A function that came to nothing in all those contexts only computes.
			cut = cut || w.fruitful[frame.Func]
		default:
			w.frame(frame)
		}
	}
	if cut {
		w.tree.Cut = append(w.tree.Cut, at)
	}
}

func (w *walker) isCrowded(frame *Frame) bool {
	spare := MaxContexts - w.contexts[frame.Func]
	if spare <= 0 && w.fruitful[frame.Func] && len(w.tree.Frames) < smallWalk {
		spare += maxFruitfulContexts - MaxContexts
	}
	for outer := frame; spare <= 0 && outer != w.tree.Top; outer = outer.Caller.Frame {
		spare += len(w.Calls(outer.Func))
	}
	return spare <= 0
}

// WhyCut says which limit kept a walk out of one of its Cut calls.
func (fl *Flow) WhyCut(call Ref) string {
	if call.Frame.Depth >= MaxDepth {
		return fmt.Sprintf("calls are followed to a limit of %d deep", MaxDepth)
	}
	return "what this calls is reached in more ways than the limit"
}
