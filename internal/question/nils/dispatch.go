package nils

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// dispatched is the state of a part of a parameter, in a function that a reconcile only calls through an interface
// or a function value. Wherever the object comes from, it is as its user wrote it if nothing on the way
// to the function looks at the field, or sets it.
func (m *Questions) dispatched(input parts.Part, n need, use Use) state {
	function := input.Root.Frame.Func
	if !m.IsBinary() || use == Owning || len(m.Calls(function)) > 0 || input.Root.Instr().Op != summary.Param {
		return safe
	}
	s := state{source: Read, from: input.Root}
	if s.object, s.path = m.objectOnRoute(n, input.Path); !s.object.Valid() {
		return safe
	}
	if kind, _ := m.Kinds.OfType(s.object.Type()); !m.isWrittenByUsers(kind) || !m.MayRun()[function] {
		return safe
	}
	seen, isReconciled := map[*program.Func]bool{function: true}, false
	for work := []*program.Func{function}; len(work) > 0; work = work[1:] {
		if m.isSetFrom(work[0], n.field, s.object.Type().Named) && work[0] != function {
			return safe
		}
		if m.IsReconcile(work[0]) {
			isReconciled = true
			continue
		}
		for _, site := range m.waysTo(work[0]) {
			if m.isUnderTestOf(m.RootRef(site), n.field, func(flow.Ref) bool { return true }) {
				return safe
			}
			if !seen[site.Func] && m.MayRun()[site.Func] {
				seen[site.Func], work = true, append(work, site.Func)
			}
		}
	}
	if !isReconciled {
		return safe
	}
	return s
}

// withoutRepeats drops the uses in an object that a receiver keeps, if the package relies on the same part
// elsewhere. Whatever put the object there has failed by then.
func withoutRepeats(uses []Unset) []Unset {
	isKept := func(u Unset) bool {
		return u.From.Instr().Op == summary.Param && u.Source == Read && !isObject(u.From.Instr().Type)
	}
	return slices.DeleteFunc(slices.Clone(uses), func(u Unset) bool {
		return isKept(u) && slices.ContainsFunc(uses, func(other Unset) bool {
			return !isKept(other) && other.Kind == u.Kind && other.Path == u.Path && other.At.Frame.Func.Pkg == u.At.Frame.Func.Pkg
		})
	})
}

// objectOnRoute returns a typed object, on the route of a need, that a path ends in, and the path from there.
func (m *Questions) objectOnRoute(n need, path string) (object flow.Ref, rest string) {
	for _, step := range n.route {
		for _, arg := range step.Args() {
			object = objectAround(parts.Unboxed(arg))
			_, isTyped := m.Kinds.OfType(object.Type())
			for _, first := range []string{"." + library.SpecField + ".", parts.Metadata + "."} {
				at := strings.Index(path, first)
				if isTyped && at >= 0 && strings.HasSuffix(path[:at], parts.Local(object).Path) {
					return object, path[at:]
				}
			}
		}
	}
	return flow.Ref{}, ""
}

// waysTo lists the places that may call a function, take it as a value, or make the receiver that it is called on.
func (m *Questions) waysTo(function *program.Func) []code.Site {
	sites := slices.Concat(m.Calls(function), m.Invokes(function), m.Mentions(function))
	if len(m.Calls(function)) == 0 && function.Params > 0 {
		for _, made := range m.variables()[function.Instrs[0].Type.Named] {
			if m.mayHoldObject(made.Instr().Type) {
				sites = append(sites, made.Site())
			}
		}
	}
	return sites
}
