package describe

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// entries groups the requests that a binary makes outside its controllers by the code that they serve.
func entries(m *operator.Operator) (list []opmap.Entry) {
	runs := code.Tops(m.Controllers.Reconciles())
	// A Reconcile that no controller runs is listed as unlinked.
	isRun := func(at flow.Ref) bool {
		return slices.Contains(runs, at.Frame.Func) || m.Code.IsReconcile(at.Frame.Func)
	}
	type entry struct {
		role     string
		function *program.Func
	}
	var order []entry
	calls := map[entry][]flow.Ref{}
	for request := range requestsIn(m, slices.Concat(m.Code.FromMain(), m.Controllers.Unreached())) {
		if chain := request.Chain(nil); !slices.ContainsFunc(chain, isRun) {
			role, frame := entryOf(m, chain)
			key := entry{role, frame.Func}
			if calls[key] == nil {
				order = append(order, key)
			}
			calls[key] = append(calls[key], request)
		}
	}
	for _, key := range order {
		f := key.function
		described := opmap.Entry{Role: key.role, Name: f.Pkg.Path + "." + f.ShortName(), Pos: f.Pos}
		described.Reads, described.Writes = accesses(m, &controllers.Controller{}, calls[key], nil)
		if !f.Pkg.Dependency {
			list = append(list, described)
		}
	}
	return list
}

// entryOf returns the last function on the way to a request that a library runs for a purpose of its own.
func entryOf(m *operator.Operator, chain []flow.Ref) (role string, frame *flow.Frame) {
	for _, at := range slices.Backward(chain) {
		if role := roleOf(m, at.Frame); role != "" && !at.Frame.Func.Pkg.Dependency {
			return role, at.Frame
		}
	}
	if root := chain[0].Frame; !m.Code.IsStart(root.Func) {
		return "function", root
	}
	return "start-up", chain[0].Frame
}

func roleOf(m *operator.Operator, frame *flow.Frame) string {
	var types []string
	switch {
	case frame.Entry == flow.Handed:
		types = append(types, code.HandedTo(frame))
	case frame.Caller.Valid():
		return ""
	}
	// func(w http.ResponseWriter, r *http.Request)
	for i := range frame.Func.Params {
		types = append(types, frame.At(i).Type().Named)
	}
	// manager.RunnableFunc(collect)
	for _, mention := range m.Code.Mentions(frame.Func) {
		for _, use := range code.Users(m.Code.RootRef(mention)) {
			types = append(types, use.Type().Named)
		}
	}
	for _, named := range types {
		if role := library.Detail(named, library.EntryPoint); role != "" {
			return role
		}
	}
	return ""
}
