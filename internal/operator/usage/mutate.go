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
		if access.Verb == "create" && m.wasRead(request.Object) {
			access.Certain, changes = false, requests.Maybe // unless it has been deleted since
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
		touched := m.partsTouched(frame, request.Object)
		if touched[inStatus] {
			status = requests.Yes
		}
		// What it does to other values may be done to the object, which it can reach in many ways.
		switch mayReach := holdsObjects(frame.Func); {
		case touched[outsideStatus], touched[elsewhere] && mayReach && !touched[inStatus]:
			object = requests.Yes
		case touched[elsewhere] && (mayReach || m.isGlobal(request.Object)):
			object = max(object, requests.Maybe)
		}
	}
	return object, status
}

// part is where a value lies, as seen from an object.
type part uint8

const (
	elsewhere part = iota
	inStatus
	outsideStatus
)

// partsTouched says what a function stores to, or lets other functions change.
func (m *Model) partsTouched(frame *flow.Frame, object flow.Ref) map[part]bool {
	touched := map[part]bool{}
	for index, in := range frame.Func.Instrs {
		switch step := frame.At(index); {
		case in.Op == summary.Store, in.Op == summary.MapUpdate:
			touched[m.partOf(step.Arg(0), object)] = true
		case step.Role() == library.Getter, step.Role() == library.HasFinalizer:
		case in.Op == summary.Builtin, in.IsCall():
			touched[elsewhere] = true
			for _, arg := range step.Args() {
				// meta.SetStatusCondition(&widget.Status.Conditions, ...)
				if class := arg.Instr().Type.Class; class == summary.Pointer || class == summary.Interface {
					touched[m.partOf(arg, object)] = true
				}
			}
		}
	}
	return touched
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

func (m *Model) partOf(value, object flow.Ref) part {
	objects := m.AllOrigins(object.Whole()) // an item of a list counts as unset
	isObject := func(origin flow.Origin) bool {
		return slices.ContainsFunc(objects, func(o flow.Origin) bool { return o.Value == origin.Value })
	}
	for found := outsideStatus; ; value = value.Arg(0) {
		switch in := value.Instr(); {
		case in.Type.Is(summary.Object) && slices.ContainsFunc(m.AllOrigins(value.Whole()), isObject):
			return found
		case in.Op == summary.FieldAddr && in.Name == "Status" && value.Arg(0).Instr().Type.Is(summary.Object):
			found = inStatus
		case !slices.Contains([]summary.Op{summary.FieldAddr, summary.IndexAddr, summary.Load, summary.Box}, in.Op):
			return elsewhere
		}
	}
}

// wasRead reports whether an object has certainly come from a Get or a List.
func (m *Model) wasRead(object flow.Ref) bool {
	return code.Every(m.AllOrigins(object.Whole()), func(o flow.Origin) bool { return m.objectsRead()[o.Ref] })
}
