package usage

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// accesses is Requests.Accesses, with the writes of a CreateOrUpdate or CreateOrPatch decided by its mutate function.
func (m *Model) accesses(at flow.Ref) (accesses []requests.Access) {
	request, _ := m.Requests.Of(at)
	if !request.Mutate.Valid() {
		return m.Requests.Accesses(at)
	}
	object, status := m.changesOf(request)
	for _, access := range m.Requests.Accesses(at) {
		changes := object
		if access.Subresource != "" {
			changes = status
		}
		if access.Certain || changes != requests.No {
			access.Certain = access.Certain || changes == requests.Yes
			accesses = append(accesses, access)
		}
	}
	return accesses
}

// changesOf says whether a mutate function changes the object apart from its status, and whether it changes that.
func (m *Model) changesOf(request requests.Request) (object, status requests.Certainty) {
	if request.Mutate.Instr().Op == summary.Zero {
		return requests.No, requests.No
	}
	callbacks := m.Callbacks(request.At, request.Mutate.Whole(), flow.Callback)
	kind, isOne := m.Requests.KindsOf(request.At).One()
	if callbacks.Open {
		object = requests.Yes
	}
	if callbacks.Open || !isOne || kind.Form != kinds.Typed {
		status = requests.Maybe
	}
	isStatus := func(_ *program.Func, in *summary.Instr) bool {
		return in.Op == summary.FieldAddr && in.Owner == kind.Type && in.Name == "Status"
	}
	for _, frame := range callbacks.Frames {
		if code.AnyInstr(m.Reachable(frame.Func), isStatus) {
			status = max(status, requests.Maybe)
		}
		for index, in := range frame.Func.Instrs {
			switch step := frame.At(index); {
			case in.Op == summary.Store && m.isInStatus(step.Arg(0), request.Object):
				status = requests.Yes
			case in.Op == summary.Store, in.Op == summary.MapUpdate, in.Op == summary.Builtin, in.IsCall():
				if holdsObjects(frame.Func) {
					object = requests.Yes
				} else if m.isGlobal(request.Object) {
					object = max(object, requests.Maybe)
				}
			}
		}
	}
	return object, status
}

// holdsObjects reports whether a function has a receiver or a captured variable that may lead to an object.
func holdsObjects(f *program.Func) bool {
	return slices.ContainsFunc(f.Instrs[:f.Params+f.Free], func(in summary.Instr) bool {
		held := in.Type
		if in.Op == summary.Free {
			held = held.Elem
		}
		return held.Refers() && !held.Is(summary.Context) && !library.IsLogger(held)
	})
}

func (m *Model) isGlobal(object flow.Ref) bool {
	return slices.ContainsFunc(m.Origins(object.Whole()), func(origin flow.Origin) bool {
		return origin.Op() == summary.Global || origin.Frame.Func.IsInit()
	})
}

// isInStatus reports whether an address lies in the status of an object.
func (m *Model) isInStatus(address, object flow.Ref) bool {
	for ; address.Instr().Op == summary.FieldAddr; address = address.Arg(0) {
		if address.Instr().Name == "Status" && address.Arg(0).Instr().Type.Is(summary.Object) {
			objects := m.Origins(object.Whole())
			return slices.ContainsFunc(m.Origins(address.Arg(0).Whole()), func(holder flow.Origin) bool {
				return slices.ContainsFunc(objects, func(o flow.Origin) bool { return o.Value == holder.Value })
			})
		}
	}
	return false
}
