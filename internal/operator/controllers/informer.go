package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// informerEvents gives, for each sort of event, the word in an informer's AddFunc and OnAdd.
var informerEvents = map[string]string{"Create": "Add", "Update": "Update", "Delete": "Delete"}

// InformerHandlers returns the functions that an informer's watch runs for "Create", "Update" or "Delete".
// With none, and Open not set, the event is ignored.
func (m *Model) InformerHandlers(w *Watch, event string) flow.Callees { return w.handlers[event] }

// informerWatches describes the informers to which a framework adds its own handler.
func (m *Model) informerWatches(at flow.Ref) (watches []*Watch) {
	informers := at.Subject().Whole()
	if at.Subject().Type().Class == summary.Slice {
		informers = informers.Select(flow.Elem)
	}
	open := flow.Callees{Open: true}
	for _, informer := range m.Origins(informers) {
		watches = append(watches, &Watch{
			At: at, Role: Watches, Kinds: m.Kinds.OfInformer(informer.Value), FromInformer: true,
			handlers: map[string]flow.Callees{"Create": open, "Update": open, "Delete": open},
		})
	}
	return watches
}

// feedQueues gives the controllers that have a work queue the handlers, and other code, that add to it.
func (s *setUps) feedQueues(all []*Controller) {
	fed := slices.DeleteFunc(slices.Clone(all), func(c *Controller) bool {
		return !c.HasWorker() && c.Made.Library().Text != library.GivenReconciler
	})
	if len(fed) == 0 {
		return
	}
	handlers := map[*program.Func]bool{}
	for _, at := range s.handlers {
		h := s.handlerAt(at)
		for _, frame := range h.frames() {
			handlers[frame.Func] = true
		}
		queues, open := s.queuesFedBy(h)
		for _, c := range fed {
			if slices.ContainsFunc(queues, c.ownsQueue) {
				c.Watches = append(c.Watches, s.informerWatch(h))
			} else if open && isSetUpBeside(c, at) {
				c.Escapes = append(c.Escapes, at)
			}
		}
	}
	trees := s.Local(program.Requeues)
	if s.IsBinary() {
		trees = s.FromStarts(program.Requeues)
	}
	for _, c := range all {
		trees = slices.Concat(trees, c.Trees)
	}
	for _, add := range s.enqueuesIn(trees...) {
		s.addChannel(fed, add, handlers)
	}
}

// addChannel takes an enqueue that is neither an informer's nor the controller's own for a source of events.
func (s *setUps) addChannel(fed []*Controller, add enqueue, handlers map[*program.Func]bool) {
	runsIn := func(test func(*flow.Frame) bool) bool {
		return slices.ContainsFunc(add.at.Chain(nil), func(at flow.Ref) bool { return test(at.Frame) })
	}
	if runsIn(func(f *flow.Frame) bool { return handlers[f.Func] && (f.Entry == flow.Handed || !f.Caller.Valid()) }) {
		return
	}
	queues := s.queuesOf(add.queue)
	for _, c := range fed {
		isOwn := func(f *flow.Frame) bool {
			return c.HasWorker() && f.Func == c.Take.Frame.Func || slices.Contains(code.Tops(c.Trees), f.Func)
		}
		isListed := func(w *Watch) bool { return w.At.Site() == add.at.Site() }
		isFramework := !c.HasWorker() && add.at.Frame.Func.Pkg.Dependency
		if isFramework || !slices.ContainsFunc(queues, c.ownsQueue) {
			continue
		}
		if !runsIn(isOwn) && !slices.ContainsFunc(c.Watches, isListed) {
			c.Watches = append(c.Watches, &Watch{At: add.at, Role: Channel})
		}
	}
}

// isSetUpBeside reports whether a call is made by way of the package of a controller's queue or reconciler.
func isSetUpBeside(c *Controller, at flow.Ref) bool {
	for frame := c.Made.Frame; frame != nil; frame = frame.Caller.Frame {
		if frame.Func.Pkg == at.Frame.Func.Pkg && !frame.Func.Pkg.Dependency {
			return true
		}
	}
	return slices.ContainsFunc(c.Trees, func(tree *flow.Tree) bool { return tree.Top.Func.Pkg == at.Frame.Func.Pkg })
}

// informerHandler is what an informer is given to call.
type informerHandler struct {
	at       flow.Ref
	informer flow.Value
	value    flow.Value
	events   map[string]flow.Callees
	// queues are those whose own methods are the handler's functions.
	queues []flow.Value
	// unknown is set if it may run code that is not known.
	unknown bool
}

func (h *informerHandler) frames() (frames []*flow.Frame) {
	for _, event := range EventTypes {
		frames = append(frames, h.events[event].Frames...)
	}
	return code.Unique(frames)
}

func (h *informerHandler) add(event string, callees flow.Callees) {
	known := h.events[event]
	h.events[event] = flow.Callees{Frames: append(known.Frames, callees.Frames...), Open: known.Open || callees.Open}
}

// handlerAt describes the handler of an AddHandler or NewInformer call. The latter may have none.
func (m *Model) handlerAt(at flow.Ref) *informerHandler {
	h := &informerHandler{at: at, informer: at.Whole(), events: map[string]flow.Callees{}}
	if at.Role() == library.AddHandler {
		h.informer, h.value = at.Arg(0).Whole(), at.Subject().Whole()
	} else if number, ok := at.Library().Operand("handler"); ok {
		h.value = at.Arg(number).Whole()
	} else if at.Library().Text == library.InOptions {
		h.value = at.Subject().Select(flow.Field("Handler"))
	}
	seen := map[flow.Value]bool{}
	for values := []flow.Value{h.value}; len(values) > 0; values = values[1:] {
		for _, origin := range m.Concrete(values[0]) {
			if !seen[origin.Value] {
				seen[origin.Value] = true
				values = append(values, m.readHandler(h, origin)...)
			}
		}
	}
	return h
}

// readHandler adds the functions of one handler, and returns the handlers that it wraps.
func (m *Model) readHandler(h *informerHandler, handler flow.Origin) (inner []flow.Value) {
	form := library.Detail(handler.Type().Named, library.InformerFuncsType)
	for _, event := range EventTypes {
		switch word := informerEvents[event]; {
		case form == "filter":
			h.add(event, flow.Callees{Open: true})
			inner = []flow.Value{handler.Select(flow.Field("Handler"))}
		case form != "":
			m.readFunction(h, event, handler.Select(flow.Field(word+"Func")))
		case handler.Role() == library.HandleAll:
			m.readFunction(h, event, handler.Subject().Whole())
		default:
			methods := flow.Callees{Open: true}
			if handler.IsConcrete() {
				methods = m.Methods(h.at, handler, "On"+word)
			}
			h.add(event, methods)
			h.unknown = h.unknown || methods.Open
		}
	}
	return inner
}

func (m *Model) readFunction(h *informerHandler, event string, function flow.Value) {
	origins, methods := m.Origins(function), m.enqueueMethods(function)
	if len(origins) == 0 {
		return
	}
	// AddFunc: impl.Enqueue
	for _, method := range methods {
		h.queues = append(h.queues, method.Arg(0).Whole())
	}
	callees := m.Callbacks(h.at, function, flow.Handed)
	h.add(event, callees)
	h.unknown = h.unknown || callees.Open && len(methods)+len(callees.Frames) < len(origins)
}

// queuesFedBy lists the calls that made the queues to which a handler adds, and reports whether there may be others.
func (m *Model) queuesFedBy(h *informerHandler) (made []flow.Ref, open bool) {
	queues, open := h.queues, h.unknown
	for _, frame := range h.frames() {
		tree := m.Walk(frame, program.Requeues)
		for _, add := range m.enqueuesIn(tree) {
			queues = append(queues, add.queue)
		}
		isLost := func(call flow.Ref) bool { return call.Instr().Op == summary.CallValue && len(m.enqueuesAt(call)) == 0 }
		open = open || len(tree.Cut) > 0 || slices.ContainsFunc(tree.Open, isLost)
	}
	for _, queue := range code.Unique(queues) {
		calls := m.queuesOf(queue)
		made, open = append(made, calls...), open || len(calls) == 0
	}
	return made, open
}

func (m *Model) informerWatch(h *informerHandler) *Watch {
	w := &Watch{At: h.at, Role: Watches, Kinds: m.Kinds.OfInformer(h.informer), FromInformer: true, handlers: h.events}
	if m.mixesCallers(h) {
		w.Kinds = kinds.Set{Open: true}
	}
	if number, ok := h.at.Library().Operand("period"); ok && h.at.Role() == library.AddHandler {
		w.resync = m.resync(h.at, h.at.Arg(number).Whole())
		return w
	}
	for _, maker := range m.makersOf(h.informer) {
		if !w.resync.At.Valid() {
			w.resync = m.resync(maker, periodOf(maker).Whole())
		}
	}
	return w
}

// mixesCallers reports whether a helper whose caller is not known is given both kinds and handlers by
// several, so that it cannot be told which go together.
func (m *Model) mixesCallers(h *informerHandler) bool {
	isGuessed := func(origin flow.Origin) bool { return origin.Op() == summary.Param && !origin.Frame.Caller.Valid() }
	return len(m.Kinds.OfInformer(h.informer).List) > 1 && len(m.Concrete(h.value)) > 1 &&
		slices.ContainsFunc(m.LocalOrigins(h.value), isGuessed)
}

// findPrimary makes a For of the watch on the kind that a run reads by its key. It serves the
// controllers whose handlers are code, which does not say whose key it adds.
func (m *Model) findPrimary(c *Controller) {
	isCode := func(w *Watch) bool { return w.FromInformer || w.Role == Watches && w.At != w.call }
	if len(c.Primaries()) > 0 || !slices.ContainsFunc(c.Watches, isCode) {
		return
	}
	for at, tree := range code.Sites(c.Trees, library.Request, library.StoreRead) {
		if ReadVerb(at) != "get" || !m.takesKey(at, tree) {
			continue
		}
		read := m.Requests.KindsOf(at)
		for _, w := range c.Watches {
			if isCode(w) && slices.ContainsFunc(w.Kinds.List, read.Has) {
				w.Role = For
			}
		}
		return
	}
}

// takesKey reports whether a call is given the key of its run, or a part of it.
func (m *Model) takesKey(call flow.Ref, tree *flow.Tree) bool {
	isKey := func(origin flow.Origin) bool {
		isParameter := origin.Op() == summary.Param && origin.Frame == tree.Top && origin.Index == tree.Top.Func.Params-1
		return isParameter || origin.Role() == library.TakeKey
	}
	return slices.ContainsFunc(call.Args()[1:], func(arg flow.Ref) bool {
		return slices.ContainsFunc(m.LocalSources(arg.Whole(), isKey), isKey)
	})
}

// ReadVerb returns the verb of a request, or "get" or "list" for a read of an informer's store.
func ReadVerb(call flow.Ref) string {
	switch {
	case call.Role() != library.StoreRead:
		return call.Library().Verb
	case call.Type().Results()[0].Abstract() && len(call.Type().Results()) > 1:
		return "get" // item, exists, err
	}
	return "list"
}
