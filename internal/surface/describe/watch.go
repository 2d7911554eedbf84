package describe

import (
	"path"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

func watches(m *operator.Operator, c *controllers.Controller) (list []opmap.Watch) {
	for _, w := range c.Watches {
		if w.Once {
			continue // it is among the timers
		}
		filter := m.Controllers.Filter(w)
		watch := opmap.Watch{Role: string(w.Role), Predicate: predicateName(m, filter), Pos: watchPlace(w)}
		watch.Primary, watch.IgnoresStatus = w.Primary, dropsStatusUpdates(filter)
		if w.FromInformer {
			events := handledEvents(m, w)
			if len(events) < len(controllers.EventTypes) {
				watch.Predicate = "Only(" + strings.Join(events, ", ") + ")"
			}
			watch.IgnoresStatus = !slices.Contains(events, "Update")
		}
		for _, kind := range withUnknown(w.Kinds) {
			watch.Kind, watch.Form = kind.String(), string(kind.Form)
			list = appendNew(list, watch)
		}
	}
	return list
}

// watchPlace passes over the helpers that only hand an informer's handler on.
func watchPlace(w *controllers.Watch) summary.Pos {
	at := w.At
	if at.Role() == library.AddHandler {
		for handler := at.Subject(); handler.Instr().Op == summary.Param && at.Frame.Args[handler.Index].Valid(); {
			at, handler = at.Frame.Caller, at.Frame.Args[handler.Index].Ref
			if handler.Frame != at.Frame {
				break
			}
		}
	}
	return place(at)
}

func handledEvents(m *operator.Operator, w *controllers.Watch) []string {
	return slices.DeleteFunc(slices.Clone(controllers.EventTypes), func(event string) bool {
		handlers := m.Controllers.InformerHandlers(w, event)
		return len(handlers.Frames) == 0 && !handlers.Open
	})
}

// dropsStatusUpdates goes by the stock predicates alone; the map names the others for the reader to judge.
func dropsStatusUpdates(p *controllers.Predicate) bool {
	switch p.Form {
	case controllers.And:
		return slices.ContainsFunc(p.Parts, dropsStatusUpdates)
	case controllers.Or:
		return code.Every(p.Parts, dropsStatusUpdates)
	}
	return p.Form == controllers.Changed && p.Field != "ResourceVersion"
}

var combiners = map[controllers.PredicateForm]string{
	controllers.And: "And", controllers.Or: "Or", controllers.Not: "Not",
}

// predicateName is empty for a watch without predicates.
func predicateName(m *operator.Operator, p *controllers.Predicate) string {
	var parts []string
	for _, part := range p.Parts {
		parts = append(parts, predicateName(m, part))
	}
	switch p.Form {
	case controllers.And, controllers.Or, controllers.Not:
		if p.Form == controllers.And && len(parts) <= 1 {
			return strings.Join(parts, "")
		}
		return combiners[p.Form] + "(" + strings.Join(parts, ", ") + ")"
	case controllers.Changed:
		return strings.TrimSuffix(p.Field, "s") + "Changed"
	case controllers.Funcs, controllers.ObjectTest:
		return functionsName(m, p)
	}
	switch origin := p.Origin; {
	case origin.IsConcrete():
		return lastName(origin.Type().Named)
	case origin.Op() == summary.Call:
		return lastName(origin.Instr().Name)
	}
	return "unknown"
}

// functionsName names a predicate that is made of functions: by what holds or returns it, or else by them.
func functionsName(m *operator.Operator, p *controllers.Predicate) string {
	for _, use := range code.Users(p.Origin.Ref) {
		if name := storedIn(use); name != "" {
			return name
		}
	}
	if returnsPredicate(p.Origin.Frame) {
		return lastName(p.Origin.Frame.Func.ShortName())
	}
	var names []string
	for _, event := range append(slices.Clone(controllers.EventTypes), "Generic") {
		for _, frame := range m.Controllers.Functions(p, event).Frames {
			switch {
			case !frame.Func.IsLiteral():
				names = appendNew(names, lastName(frame.Func.ShortName()))
			case p.Form == controllers.Funcs:
				names = append(names, event)
			}
		}
	}
	switch {
	case len(names) == 0:
		return "Funcs"
	case p.Form == controllers.ObjectTest:
		return strings.Join(names, " or ")
	}
	return "Funcs(" + strings.Join(names, ", ") + ")"
}

// storedIn names the package-level variable that a use of a value fills, if any.
func storedIn(use flow.Ref) string {
	switch in := use.Instr(); {
	case in.Op == summary.Store && use.Arg(0).Instr().Op == summary.Global:
		return lastName(use.Arg(0).Instr().Name)
	case in.Op == summary.Box && len(code.Users(use)) == 1:
		return storedIn(code.Users(use)[0])
	}
	return ""
}

// returnsPredicate tells func isReady() predicate.Predicate from a set-up function.
func returnsPredicate(frame *flow.Frame) bool {
	if frame.Func.IsLiteral() || !frame.Caller.Valid() {
		return false
	}
	results := frame.Caller.Type().Results()
	return len(results) > 0 && (slices.Contains(results[0].Methods, "Generic") || controllers.IsFuncs(results[0].Named))
}

func lastName(qualified string) string {
	_, name := summary.SplitName(path.Base(qualified))
	return name
}
