package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// maxPassedDepth is how many calls deep a callback's argument is followed.
const maxPassedDepth = 5

// Assertions lists the type assertions and type switches on what third-party code passes to a
// callback, also in the functions that it is passed on to. accept judges the fields that lead from
// the parameter to the value.
func (m *Model) Assertions(parameter flow.Ref, accept func(fields []string) bool) (found []flow.Ref) {
	var search func(frame *flow.Frame)
	search = func(frame *flow.Frame) {
		for index := range frame.Func.Instrs {
			switch at := frame.At(index); {
			case at.Instr().Op == summary.Assert || at.Instr().Op == summary.TypeSwitch:
				if fields, ok := m.PartOf(at.Arg(0), parameter); ok && accept(fields) && at.IsLive() {
					found = append(found, at)
				}
			case at.Instr().IsCall() && at.Role() == library.None && frame.Depth-parameter.Frame.Depth < maxPassedDepth && m.isPassed(at, parameter):
				for _, callee := range m.Callees(at).Frames {
					search(callee)
				}
			}
		}
	}
	search(parameter.Frame)
	return found
}

func (m *Model) isPassed(call, parameter flow.Ref) bool {
	return slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool {
		if t := arg.Instr().Type; !t.Abstract() && library.EventOf(t) == "" || t.Is(summary.Context) {
			return false
		}
		_, ok := m.PartOf(arg, parameter)
		return ok
	})
}

// PartOf returns the fields that lead from a parameter to a value, if it can be nothing else.
func (m *Model) PartOf(value, parameter flow.Ref) (fields []string, ok bool) {
	origins := m.LocalOrigins(value.Whole())
	if len(origins) != 1 || origins[0].Ref != parameter {
		return nil, false
	}
	return origins[0].Path.Fields(), true
}

// Panics reports whether the instruction is an assertion without the comma-ok form.
func Panics(assertion flow.Ref) bool {
	return assertion.Instr().Op == summary.Assert && assertion.Instr().Int == 0
}

// RunsBefore reports whether a has always run, or the call that leads to it has, when b of the same tree runs.
func RunsBefore(a, b flow.Ref) bool {
	a, b = parting(a, b)
	return a.Frame == b.Frame && a.Frame.Func.Dominates(a.Index, b.Index)
}

// DeleteHandler is a function that an informer may call with a tombstone.
type DeleteHandler struct {
	// At hands it to the informer, and Object is its parameter.
	At, Object flow.Ref
}

// DeleteHandlers lists the delete callbacks and filters of client-go informers.
func (m *Model) DeleteHandlers() (handlers []DeleteHandler) {
	add := func(at flow.Ref, callees flow.Callees) {
		for _, frame := range callees.Frames {
			handlers = append(handlers, DeleteHandler{at, frame.At(frame.Func.Params - 1)})
		}
	}
	for _, field := range append([]summary.Field{library.InformerFilter}, library.DeleteCallbacks...) {
		for at, function := range m.fieldValues(field) {
			if field == library.InformerFilter || !m.isBehindFilter(at) {
				add(at, m.Callbacks(at, function, flow.Handed))
			}
		}
	}
	for _, f := range m.Program.Root.Funcs {
		for _, index := range f.Notable {
			if in := &f.Instrs[index]; in.Op == summary.Box && library.TakesTombstones(in.Type) {
				if at := m.Root(f).At(index); !m.isBehindFilter(at.Arg(0)) {
					add(at, m.Methods(at, flow.Origin{Value: at.Arg(0).Whole()}, "OnDelete"))
				}
			}
		}
	}
	return handlers
}

// fieldValues visits the literals and stores that set a field, each with the value.
func (m *Model) fieldValues(field summary.Field) iter.Seq2[flow.Ref, flow.Value] {
	return func(yield func(flow.Ref, flow.Value) bool) {
		for _, site := range slices.Concat(m.Initialisers(field), m.RemoteStores(field)) {
			at, operand := m.rootRef(site), 1
			if at.Instr().Op == summary.Composite {
				operand = slices.Index(at.Instr().Fields, field.Name)
			}
			if !yield(at, at.Arg(operand).Whole()) {
				return
			}
		}
	}
}

func (m *Model) rootRef(site program.Site) flow.Ref { return m.Root(site.Func).At(site.Index) }

// isBehindFilter reports whether the handler that an instruction makes or fills may be given to a
// filter, which decides whether tombstones reach it.
func (m *Model) isBehindFilter(handler flow.Ref) bool {
	if handler.Instr().Op == summary.Store {
		handler = handler.Frame.At(handler.Frame.Func.Base(handler.Instr().Args[0]))
	}
	for _, filtered := range m.fieldValues(library.FilteredHandler) {
		for _, origin := range m.AllOrigins(filtered) {
			if origin.Site() == handler.Site() {
				return true
			}
			for at := range origin.Route() {
				if at.Site() == handler.Site() {
					return true
				}
			}
		}
	}
	return false
}

// TypeName writes a type as its package's importers do.
func TypeName(t *summary.Type) string {
	if t.Named == "" {
		return "another type"
	}
	pkg, name := summary.SplitName(t.Named)
	name = pkg[strings.LastIndexByte(pkg, '/')+1:] + "." + name
	if t.Class == summary.Pointer {
		return "*" + name
	}
	return name
}
