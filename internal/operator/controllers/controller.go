// Package controllers describes an operator's controllers: what they run, what they watch and how they ask for another run.
package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// Model describes the controllers of some code.
type Model struct {
	*code.Code
	Kinds    *kinds.Resolver
	Requests *requests.Model
	Managers *managers.Model
}

// Controller is a reconciler with the watches that feed it.
type Controller struct {
	// Made is the call that makes the builder or the controller, and SetUp the one that is given the reconciler.
	Made, SetUp flow.Ref
	// Options are its controller.Options.
	Options []flow.Value
	Watches []*Watch
	// Trees have one tree for each Reconcile that it may run.
	Trees []*flow.Tree
	// Escapes are the places where it goes to code that is not known, and may be given more watches.
	Escapes []flow.Ref
	Timers  []Timer
	// Take is the call with which a hand-written worker takes a key from its queue; see HasWorker.
	Take flow.Ref

	filters []flow.Value
}

// Open reports whether the controller may watch kinds that the model does not know of.
func (c *Controller) Open() bool {
	return len(c.Escapes) > 0 || len(c.Watches) == 0 || slices.ContainsFunc(c.Watches, func(w *Watch) bool { return w.Kinds.Open })
}

// Primaries lists the watches whose objects are themselves reconciled.
func (c *Controller) Primaries() []*Watch {
	return slices.DeleteFunc(slices.Clone(c.Watches), func(w *Watch) bool { return !w.Primary })
}

// Primary returns the kind that the controller reconciles, if it has just one.
func (c *Controller) Primary() (kinds.Kind, bool) {
	var kinds kinds.Set
	for _, w := range c.Primaries() {
		kinds.Merge(w.Kinds)
	}
	return kinds.One()
}

// WatchesOf lists the watches on a kind, in any form.
func (c *Controller) WatchesOf(kind kinds.Kind) []*Watch {
	return slices.DeleteFunc(slices.Clone(c.Watches), func(w *Watch) bool { return !w.Kinds.Has(kind) })
}

// All lists the controllers that a binary sets up, or that a library's own functions do.
func (m *Model) All() []*Controller {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []*Controller { return m.setUps().complete() })
}

// Watches lists every watch that was found, also those whose controller is not known.
func (m *Model) Watches() []*Watch { return m.setUps().watches }

// setUps gathers controllers from the calls that set them up.
type setUps struct {
	*Model
	byMade      map[flow.Ref]*Controller
	controllers []*Controller
	watches     []*Watch
	covered     map[*program.Func]bool
	seen        map[flow.Ref]bool
}

func (m *Model) setUps() *setUps {
	type key struct{}
	return code.Memo(m.Code, key{}, func() *setUps {
		s := &setUps{Model: m, byMade: map[flow.Ref]*Controller{}, covered: map[*program.Func]bool{}, seen: map[flow.Ref]bool{}}
		if !m.IsBinary() {
			s.read(m.Local(program.SetUp), nil)
			return s
		}
		s.read(m.FromStarts(program.SetUp), nil)
		s.read(m.WalkUnreached(s.covered, program.SetUp), nil)
		return s
	})
}

func (s *setUps) complete() []*Controller {
	for _, c := range s.controllers {
		for _, w := range c.Watches {
			if w.takesFilters {
				w.Predicates = append(slices.Clone(c.filters), w.Predicates...)
			}
			// Beside For, a watch that enqueues its own object is there to wake the controller.
			w.Primary = w.Role == For || w.Primary && !slices.ContainsFunc(c.Watches, func(other *Watch) bool {
				return other.Role == For && !slices.ContainsFunc(w.Kinds.List, other.Kinds.Has)
			})
		}
	}
	return slices.DeleteFunc(slices.Clone(s.controllers), func(c *Controller) bool { return !c.SetUp.Valid() })
}

// read takes in the trees' set-up calls. running is the controller whose Reconcile they belong to, if any.
func (s *setUps) read(trees []*flow.Tree, running *Controller) {
	code.Cover(s.covered, trees...)
	var completed []*Controller
	for _, tree := range trees {
		for _, at := range tree.Sites {
			if at.Frame.Func.Own&program.SetUp != 0 && !s.seen[at] {
				s.seen[at] = true
				completed = append(completed, s.call(at, running)...)
			}
		}
		for _, at := range slices.Concat(tree.Cut, tree.Open) {
			s.escape(at)
		}
		if !s.IsBinary() && running == nil {
			for _, exit := range tree.Top.Func.Returns() {
				s.escape(tree.Top.At(exit))
			}
		}
	}
	for _, c := range completed {
		s.read(c.Trees, c)
	}
}

func (s *setUps) call(at flow.Ref, running *Controller) (completed []*Controller) {
	switch at.Role() {
	case library.NewController:
		c := s.madeAt(at)
		c.Options = append(c.Options, at.Subject().Whole())
		if s.link(c, at, at.Subject().Select(flow.Field("Reconciler"))) {
			completed = append(completed, c)
		}
	case library.Complete:
		for _, c := range s.behind(at.Arg(0)) {
			if !c.SetUp.Valid() && s.link(c, at, at.Subject().Whole()) {
				completed = append(completed, c)
			}
		}
	case library.For, library.Owns, library.Watches, library.Watch:
		watches, owners := s.watchesAt(at), s.behind(at.Arg(0))
		s.watches = append(s.watches, watches...)
		if len(owners) == 0 && running != nil {
			running.Escapes = append(running.Escapes, at)
		}
		for _, c := range owners {
			for _, w := range watches {
				own := *w
				c.Watches = append(c.Watches, &own)
			}
		}
	case library.EventFilter:
		for _, c := range s.behind(at.Arg(0)) {
			c.filters = append(c.filters, at.Subject().Whole())
		}
	case library.BuilderOptions:
		for _, c := range s.behind(at.Arg(0)) {
			c.Options = append(c.Options, at.Subject().Whole())
		}
	case library.None:
		if !at.Instr().IsCall() || len(s.Callees(at).Frames) == 0 {
			s.escape(at)
		}
	}
	return completed
}

func (s *setUps) escape(at flow.Ref) {
	for _, arg := range at.Args() {
		if library.IsController(arg.Instr().Type) {
			for _, c := range s.behind(arg) {
				c.Escapes = append(c.Escapes, at)
			}
		}
	}
}

func (s *setUps) madeAt(made flow.Ref) *Controller {
	c := s.byMade[made]
	if c == nil {
		c = &Controller{Made: made}
		s.byMade[made], s.controllers = c, append(s.controllers, c)
	}
	return c
}

// behind lists the controllers that a builder or controller value may stand for.
func (s *setUps) behind(value flow.Ref) (found []*Controller) {
	var search func(value flow.Value, depth int)
	search = func(value flow.Value, depth int) {
		for _, origin := range s.Origins(value) {
			if role := origin.Role(); role == library.NewBuilder || role == library.NewController {
				found = append(found, s.standingFor(origin.Ref)...)
			} else if watch := s.Method(origin.Type().Named, "Watch"); watch != nil && len(watch.Through) > 0 && depth < 2 {
				search(origin.Select(flow.Step{Field: watch.Through[0]}), depth+1)
			}
		}
	}
	search(value.Whole(), 0)
	return code.Unique(found)
}

// standingFor returns the controller of a call. A value that came through a field has lost its
// calling context, and stands for every controller that the same line makes.
func (s *setUps) standingFor(made flow.Ref) (found []*Controller) {
	if s.byMade[made] == nil {
		for _, c := range s.controllers {
			if endsLike(c.Made, made) {
				found = append(found, c)
			}
		}
	}
	if len(found) == 0 {
		return []*Controller{s.madeAt(made)}
	}
	return found
}

// endsLike reports whether the calls that lead to short are the last of those that lead to long.
func endsLike(long, short flow.Ref) bool {
	for ; short.Valid(); long, short = long.Frame.Caller, short.Frame.Caller {
		if !long.Valid() || long.Site() != short.Site() {
			return false
		}
	}
	return true
}

// link gives a controller its reconciler. A library that only calls another's set-up leaves it to that one.
func (s *setUps) link(c *Controller, at flow.Ref, reconciler flow.Value) bool {
	frames := code.Unique(s.reconcileFrames(at, reconciler, 0))
	parts := append([]*flow.Frame{at.Frame, c.Made.Frame}, frames...)
	for _, w := range c.Watches {
		parts = append(parts, w.At.Frame)
	}
	if !s.IsBinary() && !slices.ContainsFunc(parts, func(f *flow.Frame) bool { return f.Func.Pkg == s.Program.Root }) {
		return false
	}
	c.SetUp = at
	for _, frame := range frames {
		c.Trees = append(c.Trees, s.Walk(frame, code.OfNote))
	}
	return true
}

func (m *Model) reconcileFrames(at flow.Ref, reconciler flow.Value, depth int) (frames []*flow.Frame) {
	for _, origin := range m.Concrete(reconciler) {
		t := origin.Type()
		switch {
		case origin.IsConcrete() && m.Method(t.Named, "Reconcile") != nil:
			frames = append(frames, m.Methods(at, origin, "Reconcile").Frames...)
		case origin.IsConcrete() && t.Class == summary.Signature:
			frames = append(frames, m.Callbacks(at, origin.Value, flow.Handed).Frames...)
		case depth < 3 && (origin.Op() == summary.Call || origin.Op() == summary.Invoke):
			// A third-party wrapper runs the reconciler that it is given.
			for _, arg := range origin.Args() {
				if t := arg.Type(); t.Is(summary.Reconciler) || slices.Contains(t.Methods, "Reconcile") {
					frames = append(frames, m.reconcileFrames(at, arg.Whole(), depth+1)...)
				}
			}
		}
	}
	return frames
}

// Reconcilers is Controllers and, for each reconciler of the root package that none of them runs, a
// controller that has only its Trees.
func (m *Model) Reconcilers() []*Controller {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []*Controller {
		all, covered := slices.Clone(m.All()), map[*program.Func]bool{}
		code.Cover(covered, m.Reconciles()...)
		for _, f := range m.Program.Root.Funcs {
			if m.IsReconcile(f) && !covered[f] {
				all = append(all, &Controller{Trees: []*flow.Tree{m.Walk(m.Root(f), code.OfNote)}})
			}
		}
		return all
	})
}
