package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// maxHolders bounds the values that one object is followed through.
const maxHolders = 400

// Assignments is all that may set one metadata field of a new object.
type Assignments struct {
	// Values are assigned to the field.
	Values []flow.Value
	// Helpers are the library calls that change it.
	Helpers []flow.Ref
	// Loads are the places that take its value, and so could change a map in place.
	Loads []flow.Ref
}

// Creates returns the object that a call may create.
func Creates(request flow.Ref) (object flow.Ref, ok bool) {
	call := request.Library()
	if call.Role == library.CreateOrUpdate || call.Role == library.Request && call.Verb == "create" && !call.Status && call.Arg > 0 {
		return request.Subject(), true
	}
	return flow.Ref{}, false
}

// AssignmentsTo follows a typed object from where it is made to every place that it goes, and reports
// whether it saw them all.
func (m *Model) AssignmentsTo(object flow.Ref, kind Kind, field string) (found Assignments, all bool) {
	f := &follower{Model: m, kind: kind, field: field, seen: map[flow.Ref]bool{}}
	for _, origin := range m.Origins(object.Whole()) {
		if made, ok := m.KindOfType(origin.Type()); origin.Op() != summary.Alloc || !origin.Path.Empty() || !ok {
			return found, false
		} else if made == kind {
			f.hold(origin.Ref)
		}
	}
	return f.Assignments, !f.lost && f.seen[object]
}

// follower visits the values that hold an object: pointers to it or its metadata, and what contains those.
type follower struct {
	*Model
	Assignments
	kind  Kind
	field string
	seen  map[flow.Ref]bool
	lost  bool
}

func (f *follower) hold(value flow.Ref) {
	if f.lost || f.seen[value] || !f.mayHold(value.Type()) {
		return
	}
	f.seen[value], f.lost = true, len(f.seen) > maxHolders
	for _, index := range value.Frame.Func.Uses(value.Index) {
		if use := value.Frame.At(index); use.IsLive() {
			f.use(use, value)
		}
	}
}

func (f *follower) mayHold(t *summary.Type) bool {
	if other, ok := f.KindOfType(t); ok {
		return other == f.kind && t.Class == summary.Pointer
	}
	return t.Refers() && !t.Is(summary.Error|summary.Context) && (t.Named != library.ObjectMeta || t.Class == summary.Pointer)
}

func (f *follower) use(use, value flow.Ref) {
	switch in := use.Instr(); in.Op {
	case summary.FieldAddr:
		switch {
		case in.Owner == library.ObjectMeta && in.Name == f.field:
			f.fieldUses(use)
		case in.Name == metadata || in.Owner != f.kind.Type && in.Owner != library.ObjectMeta:
			f.hold(use)
		}
	case summary.Store:
		f.store(use, value)
	case summary.Closure:
		f.closure(use, value)
	case summary.Return:
		f.returned(use)
	case summary.Call, summary.Invoke, summary.CallValue:
		f.call(use, value)
	case summary.MapUpdate, summary.Send, summary.Bound:
		f.lost = true
	default:
		f.hold(use)
	}
}

func (f *follower) fieldUses(address flow.Ref) {
	for _, index := range address.Frame.Func.Uses(address.Index) {
		switch use := address.Frame.At(index); {
		case use.Instr().Op == summary.Store && use.Arg(0) == address:
			f.Values = append(f.Values, use.Arg(1).Whole())
		case use.Instr().Op == summary.Load:
			f.Loads = append(f.Loads, use)
		default:
			f.lost = true
		}
	}
}

func (f *follower) store(store, value flow.Ref) {
	stored := store.Arg(1)
	if stored == value {
		variable := store.Frame.At(store.Frame.Func.Base(store.Instr().Args[0]))
		f.lost = f.lost || variable.Instr().Op != summary.Alloc
		f.hold(variable)
		return
	}
	switch t := stored.Type(); {
	case t.Class == summary.Struct && t.Named == library.ObjectMeta:
		f.Values = append(f.Values, stored.Select(flow.Field(f.field)))
	case t.Class == summary.Struct && t.Named == f.kind.Type:
		f.Values = append(f.Values, stored.Select(flow.Field(metadata), flow.Field(f.field)))
	}
}

func (f *follower) closure(literal, value flow.Ref) {
	frame := f.EnterClosure(literal, literal, flow.Handed, nil)
	if frame == nil {
		f.lost = true
		return
	}
	f.hold(frame.At(frame.Func.Params + slices.Index(literal.Args(), value)))
}

func (f *follower) returned(exit flow.Ref) {
	if caller := exit.Frame.Caller; caller.Valid() && exit.Frame.Entry == flow.Called {
		f.hold(caller)
	} else {
		f.lost = true
	}
}

func (f *follower) call(call, value flow.Ref) {
	switch known := call.Library(); known.Role {
	case library.None:
		f.pass(call, value)
	case library.SetOwner:
		if call.Subject() == value && f.field == ownerReferences {
			f.Helpers = append(f.Helpers, call)
		}
	case library.Setter:
		if known.Text == f.field {
			f.Values = append(f.Values, call.Arg(1).Whole())
		}
	case library.SetEntry:
		if known.Text == f.field {
			f.Helpers = append(f.Helpers, call)
		}
	case library.Getter:
		if known.Text == f.field {
			f.Loads = append(f.Loads, call)
		}
	case library.PassThrough:
		f.hold(call)
	case library.DeepCopyInto, library.MutateArg:
		f.lost = f.lost || call.Subject() == value
	case library.Request, library.CreateOrUpdate:
		// A first-party client may add to what it is given.
		f.lost = f.lost || slices.ContainsFunc(f.Clients(call), func(client flow.Origin) bool { return client.IsConcrete() && f.Decl(client.Type().Named) != nil })
	}
}

func (f *follower) pass(call, value flow.Ref) {
	callees := f.Callees(call)
	if callees.Open {
		f.lost = f.lost || !library.KeepsMetadata(call.Instr().Name)
	}
	for _, frame := range callees.Frames {
		for i, arg := range frame.Args {
			if arg.Ref == value || i == 0 && call.Instr().Op == summary.Invoke && call.Arg(0) == value {
				f.hold(frame.At(i))
			}
		}
	}
}
