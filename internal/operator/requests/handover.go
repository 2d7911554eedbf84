package requests

import (
	"path"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// HandOvers lists the calls and literals that give a client to code that is not followed, which may
// make any request with it. They are those that a binary may run, or a library's own.
func (m *Model) HandOvers() []code.Step {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (found []code.Step) {
		packages := m.Packages
		if !m.IsBinary() {
			packages = []*program.Package{m.Program.Root}
		}
		code.EachInstrOf(packages, func(f *program.Func, index int, in *summary.Instr) {
			mayGive := in.IsCall() && f.Callee(index) == nil || in.Op == summary.Composite || in.Op == summary.Store
			if !mayGive || m.IsIdle(f) {
				return
			}
			if at := m.Root(f).At(index); slices.ContainsFunc(at.Args(), isClient) && m.isUnread(at) {
				found = append(found, at)
			}
		})
		return found
	})
}

// WhyUnread completes "could not decide here, because" for one of the HandOvers.
func WhyUnread(at code.Step) string {
	name := at.Instr().Name
	switch at.Instr().Op {
	case summary.CallValue:
		return "a client is given to a function value that could not be traced"
	case summary.Composite, summary.Store:
		name = structOf(at)
	}
	return "a client is given to " + path.Base(name) + ", whose source was not read and which no model describes"
}

// isClient looks through the conversions and variadic lists in which an argument hides a client.
func isClient(value flow.Ref) bool {
	switch in := value.Instr(); {
	case in.Op == summary.Zero:
		return false
	case in.Type.Is(summary.Client) && in.Op != summary.FieldAddr, library.IsManager(in.Type):
		return true
	case in.Op == summary.Convert, in.Op == summary.Box, in.Op == summary.Composite && in.Fields == nil:
		return slices.ContainsFunc(value.Args(), isClient)
	}
	return false
}

// structOf names the struct that a literal makes, or whose field a store sets.
func structOf(at flow.Ref) string {
	if at.Instr().Op == summary.Store {
		return at.Arg(0).Instr().Owner
	}
	return at.Instr().Owner
}

// isUnread reports whether neither source nor a model says what becomes of an instruction's operands.
func (m *Model) isUnread(at flow.Ref) bool {
	in := at.Instr()
	switch {
	case !in.IsCall():
		owner := structOf(at)
		return owner != "" && !library.IsCore(owner) && m.Home(owner) == nil
	case at.Role() != library.None, at.Library().Inert:
		return false
	case in.Op == summary.CallValue:
		return len(m.Callees(at).Frames) == 0 && !m.hasFuncLike(at.Arg(0))
	case library.IsCore(in.Name), library.MakesInformers(in):
		return false
	case in.Op == summary.Invoke && len(m.Implementations(at.Arg(0).Instr().Type, code.CallName(at))) > 0:
		return false
	}
	// A client's own methods only narrow it, as AppsV1() does, unless they take a context.
	receiver, _ := summary.SplitName(in.Name)
	isOwnMethod := isClient(at.Arg(0)) && (in.Op == summary.Invoke || receiver == at.Arg(0).Type().Named)
	takesContext := slices.ContainsFunc(at.Args(), func(arg flow.Ref) bool { return arg.Type().Is(summary.Context) })
	makesClient := slices.ContainsFunc(in.Type.Results(), func(t *summary.Type) bool { return t.Is(summary.Client) })
	return takesContext || !isOwnMethod && !makesClient
}

// hasFuncLike reports whether the program takes a function with that signature as a value. The requests
// of such a function count in their own place.
func (m *Model) hasFuncLike(function flow.Ref) bool {
	type key struct{}
	signatures := code.Memo(m.Code, key{}, func() map[string]bool {
		signatures := map[string]bool{}
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			if !in.IsCall() && f.Callee(index) != nil {
				signatures[in.Type.Name] = true
			}
		})
		return signatures
	})
	signature := function.Instr().Type
	return signatures[signature.Name] || signature.Elem != nil && signatures[signature.Elem.Name]
}
