package describe

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// entries groups the requests that a binary makes outside its controllers by the code that they serve.
func entries(m *operator.Operator) (list []opmap.Entry) {
	runs := code.Tops(m.Controllers.Reconciles())
	// A Reconcile that no controller runs is listed as unlinked.
	isRun := func(at flow.Ref) bool {
		return slices.Contains(runs, at.Frame.Func) || m.Code.IsReconcile(at.Frame.Func)
	}
	var calls [][]flow.Ref
	for request := range requestsIn(m, slices.Concat(m.Code.FromMain(), m.Controllers.Unreached())) {
		chain := request.Chain(nil)
		role, frame := entryOf(m, chain)
		if slices.ContainsFunc(chain, isRun) || frame.Func.Pkg.Dependency {
			continue
		}
		entry := opmap.Entry{Role: role, Name: frame.Func.Pkg.Path + "." + frame.Func.ShortName(), Pos: frame.Func.Pos}
		// The Create, Update and Delete of one type are one handler.
		if owner, _ := summary.SplitName(frame.Func.Name); role == eventHandler && isOneOfMethods(m, frame, owner) {
			entry.Name = owner
		}
		at := slices.IndexFunc(list, func(other opmap.Entry) bool { return other.Role == role && other.Name == entry.Name })
		if at < 0 {
			at, list, calls = len(list), append(list, entry), append(calls, nil)
		}
		calls[at] = append(calls[at], request)
	}
	for i := range list {
		list[i].Reads, list[i].Writes = accesses(m, &controllers.Controller{}, calls[i], nil)
	}
	return list
}

const eventHandler = "event handler"

// isOneOfMethods reports whether a method runs because a library was given its whole type.
func isOneOfMethods(m *operator.Operator, frame *flow.Frame, owner string) bool {
	return m.Code.Decl(owner) != nil && frame.Caller.Valid() && frame.Caller.Instr().Op == summary.Box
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
