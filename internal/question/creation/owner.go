package creation

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

const ownerReferences = "OwnerReferences"

var controllerFlag = summary.Field{Owner: library.OwnerReference, Name: "Controller"}

// Uncontrolled is the evidence that a controller makes objects which never get a controller reference.
type Uncontrolled struct {
	// Plain are the places that give them another owner reference.
	Plain []flow.Ref
	// Creates are the calls that create them.
	Creates []flow.Ref
}

// NeverControls reports whether a controller makes or adopts objects of the kind, and nothing in
// the program makes its primary their controller.
func (m *Questions) NeverControls(c *controllers.Controller, kind kinds.Kind) (evidence Uncontrolled, never bool) {
	followed := true
	for at := range code.Sites(c.Trees, library.SetOwner, library.Request, library.CreateOrUpdate) {
		object, creates := requests.Creates(at)
		if !creates && at.Role() != library.SetOwner && at.Library().Verb != "patch" || at.Library().Status {
			continue
		}
		var kinds kinds.Set
		if at.Role() == library.SetOwner {
			kinds = m.Kinds.Of(at.Subject().Whole())
		} else {
			kinds = m.Requests.KindsOf(at)
		}
		switch {
		case !kinds.Has(kind) && !kinds.Open:
		case at.Role() == library.SetOwner && at.Library().Text != "":
			return evidence, false
		case at.Role() == library.SetOwner:
			if kinds.Has(kind) {
				evidence.Plain = append(evidence.Plain, at)
			}
		case !creates || kinds.Open:
			followed = followed && !creates && !kinds.Open && !m.Requests.IsApply(at)
		default:
			literals, plain := m.plainOwners(object, kind)
			followed = followed && plain
			evidence.Plain, evidence.Creates = append(evidence.Plain, literals...), append(evidence.Creates, at)
		}
	}
	if len(evidence.Plain) == 0 && (len(evidence.Creates) == 0 || !followed) {
		return evidence, false
	}
	for _, tree := range c.Trees {
		if !followed && (len(tree.Cut) > 0 || slices.ContainsFunc(tree.Open, takesObject)) {
			return evidence, false
		}
	}
	return evidence, !m.writesControllerRef(c, kind, followed) && !m.isControlledElsewhere(c, kind)
}

func takesObject(call flow.Ref) bool {
	return slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool { return arg.Instr().Type.Is(summary.Object) })
}

// plainOwners reports whether a new object certainly has no controller, and lists its hand-written owners.
func (m *Questions) plainOwners(object flow.Ref, kind kinds.Kind) (literals []flow.Ref, plain bool) {
	assigned, all := m.AssignmentsTo(object, kind, ownerReferences)
	if !all || slices.ContainsFunc(assigned.Helpers, func(call flow.Ref) bool { return call.Library().Text != "" }) {
		return nil, false
	}
	for _, list := range assigned.Values {
		if len(m.Origins(list.Select(flow.Elem, flow.Step{Field: controllerFlag}))) > 0 {
			return nil, false
		}
		for _, reference := range m.Origins(list.Select(flow.Elem)) {
			literals = append(literals, reference.Ref)
		}
	}
	return literals, true
}

// writesControllerRef reports whether the controller makes a controller reference by hand that may
// be for the kind. If all its new objects were followed, only those that it adopts are left.
func (m *Questions) writesControllerRef(c *controllers.Controller, kind kinds.Kind, followed bool) bool {
	if followed && !m.changes(c, kind) {
		return false
	}
	for f := range m.Reachable(code.Tops(c.Trees)...) {
		if slices.ContainsFunc(f.Instrs, func(in summary.Instr) bool {
			return in.Owner == controllerFlag.Owner && slices.Contains(in.Fields, controllerFlag.Name) ||
				in.IsCall() && (library.AppliesOwner(in.Name) || library.Lookup(in.Name).Role == library.ControllerRef)
		}) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(m.RemoteStores(controllerFlag), m.Initialisers(controllerFlag)), func(site program.Site) bool {
		return site.Instr().Op == summary.Store
	})
}

// changes reports whether the controller may update or patch objects of the kind.
func (m *Questions) changes(c *controllers.Controller, kind kinds.Kind) bool {
	for at := range code.Sites(c.Trees, library.Request) {
		if call := at.Library(); (call.Verb == "update" || call.Verb == "patch") && !call.Status {
			if kinds := m.Requests.KindsOf(at); kinds.Open || kinds.Has(kind) {
				return true
			}
		}
	}
	return false
}

// isControlledElsewhere reports whether code that the controller does not run may make its primary
// the controller of such an object.
func (m *Questions) isControlledElsewhere(c *controllers.Controller, kind kinds.Kind) bool {
	primary, known := c.Primary()
	others := map[*program.Func]bool{}
	for _, other := range m.Controllers.All() {
		code.Cover(others, other.Trees...)
	}
	controls := func(call flow.Ref) bool {
		if call.Library().Text == "" {
			return false
		}
		owners, owned := m.Kinds.Of(call.Arg(0).Whole()), m.Kinds.Of(call.Subject().Whole())
		return (!known || owners.Open || owners.Has(primary)) && (owned.Open || owned.Has(kind))
	}
	for call := range code.Sites(m.Controllers.Reconciles(), library.SetOwner) {
		if controls(call) {
			return true
		}
	}
	return slices.ContainsFunc(m.CallSites(program.Owners, library.SetOwner), func(call flow.Ref) bool { return !others[call.Frame.Func] && controls(call) })
}
