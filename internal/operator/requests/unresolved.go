package requests

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Unresolved says what is not known of a request, or "" if its kinds, its subresource and its clients all are.
// A generated or dynamic client and a lister are known by their types: one is always live, and the other cached.
func (m *Model) Unresolved(request code.Step) (reason string) {
	r, ok := m.Of(request)
	switch {
	case !ok || r.Via == Runtime && m.IsForwarded(request):
		return ""
	case m.KindsOf(request).Open && (r.Via != Clientset || m.DynamicResources(request).Open):
		return "the kind is not known"
	case r.Subresource == UnknownSubresource:
		return "the subresource is not known"
	case r.Via == Runtime && !code.Every(m.Clients(request), isKnownClient):
		return "the client is not known"
	}
	return ""
}

// HandOvers lists the calls that give a client to code that is not followed, which may make any
// request with it. They are those that a binary may run, or a library's own.
func (m *Model) HandOvers() []code.Step {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (calls []code.Step) {
		for _, pkg := range m.Packages {
			for _, f := range pkg.Funcs {
				if m.MayRun()[f] || !m.IsBinary() && pkg == m.Program.Root {
					calls = append(calls, m.handOversIn(f)...)
				}
			}
		}
		return calls
	})
}

func (m *Model) handOversIn(f *program.Func) (calls []code.Step) {
	for index := range f.Instrs {
		in := &f.Instrs[index]
		if in.Op != summary.Call && in.Op != summary.Invoke || f.Callee(index) != nil {
			continue
		}
		at := m.Root(f).At(index)
		isDescribed := at.Role() != library.None || at.Library().Inert
		if isDescribed || !slices.ContainsFunc(in.Args, func(arg int) bool { return isClient(m.Root(f).At(arg)) }) {
			continue
		}
		// A client's own methods, such as AppsV1(), only narrow it.
		isOwnMethod := isClient(at.Arg(0)) && (in.Op == summary.Invoke || strings.HasPrefix(in.Name, at.Arg(0).Type().Named+"."))
		if !isOwnMethod && !library.IsCore(in.Name) && m.Home(in.Name) == nil {
			calls = append(calls, at)
		}
	}
	return calls
}

func isClient(value flow.Ref) bool { return value.Instr().Type.Is(summary.Client) }

// Counts reports whether a request is one of its own that the unit can make. It is not if a wrapper only
// passes it on, or if it belongs to something that a binary imports but never makes.
func (m *Model) Counts(request code.Step) bool {
	if m.IsForwarded(request) || m.NeverRuns(request) {
		return false
	}
	r, _ := m.Of(request)
	return r.Via != Runtime || !code.Every(m.Clients(request), func(client flow.Origin) bool {
		// func NewHandler(c client.Client) *handler { return &handler{client: c} }, which nothing calls
		isConstructor := func(at flow.Ref) bool { return at.Instr().Op == summary.Composite && m.IsIdle(at.Frame.Func) }
		return m.isIdle(client) && slices.ContainsFunc(slices.Collect(client.Route()), isConstructor)
	})
}
