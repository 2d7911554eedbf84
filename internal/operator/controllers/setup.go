package controllers

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// setUps gathers controllers from the calls that set them up.
type setUps struct {
	*Model
	byMade      map[flow.Ref]*Controller
	controllers []*Controller
	watches     []*Watch
	// handlers are the calls that give an informer a handler. They are read when all queues are known.
	handlers []flow.Ref
	covered  map[*program.Func]bool
	seen     map[flow.Ref]bool
}

func (m *Model) setUps() *setUps {
	type key struct{}
	return code.Memo(m.Code, key{}, func() *setUps {
		s := &setUps{
			Model: m, byMade: map[flow.Ref]*Controller{}, covered: map[*program.Func]bool{}, seen: map[flow.Ref]bool{},
		}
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
	complete := slices.DeleteFunc(slices.Clone(s.controllers), func(c *Controller) bool { return !c.SetUp.Valid() })
	s.feedQueues(complete)
	for _, c := range complete {
		s.findPrimary(c)
		for _, w := range c.Watches {
			if w.takesFilters {
				w.Predicates = append(slices.Clone(c.filters), w.Predicates...)
			}
			// Beside For, a watch that enqueues its own object is there to wake the controller.
			w.Primary = w.Role == For || w.Primary && !slices.ContainsFunc(c.Watches, func(other *Watch) bool {
				return other.Role == For && !slices.ContainsFunc(w.Kinds.List, other.Kinds.Has)
			})
			if w.Primary && w.resync.At.Valid() {
				c.Timers = append(c.Timers, w.resync)
			}
		}
	}
	return complete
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
		c, reconciler := s.madeAt(at), at.Subject().Whole()
		if at.Library().Text != library.GivenReconciler {
			c.Options, reconciler = append(c.Options, reconciler), reconciler.Select(flow.Field("Reconciler"))
		}
		if !c.SetUp.Valid() && s.link(c, at, s.runsOf(c, at, reconciler)) {
			completed = append(completed, c)
		}
	case library.Complete:
		for _, c := range s.behind(at.Arg(0)) {
			if !c.SetUp.Valid() && s.link(c, at, s.runsOf(c, at, at.Subject().Whole())) {
				completed = append(completed, c)
			}
		}
	case library.TakeKey:
		return s.takeKey(at)
	case library.AddHandler, library.NewInformer:
		s.handlers = append(s.handlers, at)
	case library.For, library.Owns, library.Watches, library.Watch:
		s.watch(at, running)
	case library.EventFilter:
		for _, c := range s.behind(at.Arg(0)) {
			c.filters = append(c.filters, at.Subject().Whole())
		}
	case library.BuilderOptions:
		for _, c := range s.behind(at.Arg(0)) {
			if at.Library().Text == library.Resync {
				c.Timers = append(c.Timers, s.timer(at, at.Subject().Whole()))
			} else {
				c.Options = append(c.Options, at.Subject().Whole())
			}
		}
	case library.None:
		if !at.Instr().IsCall() || len(s.Callees(at).Frames) == 0 {
			s.escape(at)
		}
	}
	return completed
}

func (s *setUps) watch(at flow.Ref, running *Controller) {
	watches, owners := s.watchesAt(at), s.behind(at.Arg(0))
	if at.Library().Text != library.Informers {
		s.watches = append(s.watches, watches...)
	}
	if len(owners) == 0 && running != nil {
		running.Escapes = append(running.Escapes, at)
	}
	for _, c := range owners {
		for _, w := range watches {
			own := *w
			c.Watches = append(c.Watches, &own)
		}
	}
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
	wrappers := map[string]bool{}
	for values := []flow.Value{value.Whole()}; len(values) > 0; values = values[1:] {
		for _, origin := range s.Origins(values[0]) {
			named := origin.Type().Named
			if role := origin.Role(); role == library.NewBuilder || role == library.NewController {
				found = append(found, s.standingFor(origin.Ref)...)
			} else if watch := s.Method(named, "Watch"); watch != nil && len(watch.Through) > 0 && !wrappers[named] {
				// struct{ controller.Controller }
				wrappers[named] = true
				values = append(values, origin.Select(flow.Step{Field: watch.Through[0]}))
			}
		}
	}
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

// link gives a controller the functions that it runs. A library that only calls another's set-up leaves it to that one.
func (s *setUps) link(c *Controller, at flow.Ref, runs []*flow.Frame) bool {
	parts := append([]*flow.Frame{at.Frame, c.Made.Frame}, runs...)
	for _, w := range c.Watches {
		parts = append(parts, w.At.Frame)
	}
	if !s.IsBinary() && !slices.ContainsFunc(parts, s.isOfRoot) {
		return false
	}
	c.SetUp = at
	for _, frame := range runs {
		c.Trees = append(c.Trees, s.Walk(frame, code.OfNote))
	}
	return true
}

// isOfRoot reports whether a function is the root package's own, or a dependency's that it calls.
func (m *Model) isOfRoot(frame *flow.Frame) bool {
	return inProject(frame.At(0)).Frame.Func.Pkg == m.Program.Root
}

// inProject is Ref.InProject, but leaves a step as it is if no call of the project leads there.
func inProject(at flow.Ref) flow.Ref { return cmp.Or(at.InProject(), at) }

// runsOf lists the functions that a controller runs when it is given a reconciler.
func (m *Model) runsOf(c *Controller, at flow.Ref, reconciler flow.Value) (frames []*flow.Frame) {
	unwrapped := map[flow.Ref]bool{}
	for values := []flow.Value{reconciler}; len(values) > 0; values = values[1:] {
		for _, origin := range m.Concrete(values[0]) {
			t := origin.Type()
			switch {
			case origin.IsConcrete() && m.Method(t.Named, "Reconcile") != nil:
				frames = append(frames, m.Methods(at, origin, "Reconcile").Frames...)
			case origin.IsConcrete() && t.Class == summary.Signature:
				frames = append(frames, m.Callbacks(at, origin.Value, flow.Handed).Frames...)
			case (origin.Op() == summary.Call || origin.Op() == summary.Invoke) && !unwrapped[origin.Ref]:
				// A wrapper whose source is not read runs the reconciler that it is given.
				unwrapped[origin.Ref] = true
				if library.Has(origin.Instr().Name, library.ReadsForRun) {
					c.Adapter = origin.Ref
				}
				for _, arg := range origin.Args() {
					if t := arg.Type(); t.Is(summary.Reconciler) || slices.Contains(t.Methods, "Reconcile") {
						values = append(values, arg.Whole())
					}
				}
			}
		}
	}
	return code.Unique(frames)
}
