// Package creation asks what labels and owners a new object is given.
package creation

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// LabelsOf lists the labels that a new object may get, and reports whether it can get no others.
func (m *Questions) LabelsOf(object flow.Ref, kind kinds.Kind) (keys []string, all bool) {
	assigned, all := m.AssignmentsTo(object, kind, "Labels")
	if !all || len(assigned.Loads) > 0 {
		return nil, false
	}
	var names []flow.Value
	for _, helper := range assigned.Helpers {
		names = append(names, helper.Arg(1).Whole())
	}
	for _, labels := range assigned.Values {
		if slices.ContainsFunc(m.Origins(labels), isShared) {
			return nil, false
		}
		names = append(names, labels.Select(flow.Key))
	}
	for _, name := range names {
		texts, known := m.Strings(name)
		keys, all = append(keys, texts...), all && known
	}
	return keys, all
}

// isShared reports whether a map may be filled by a function other than those that make it and pass it up.
func isShared(made flow.Origin) bool {
	if made.Op() != summary.Make {
		return true
	}
	for at := range made.Route() {
		if at.Instr().Type.Class == summary.Map && isArgument(at) {
			return true
		}
	}
	return isArgument(made.Ref)
}

func isArgument(value flow.Ref) bool {
	return slices.ContainsFunc(value.Frame.Func.Uses(value.Index), func(index int) bool { return value.Frame.Func.Instrs[index].IsCall() })
}

// Assignments is all that may set one metadata field of a new object.
type Assignments struct {
	// Values are assigned to the field.
	Values []flow.Value
	// Helpers are the library calls that change it.
	Helpers []flow.Ref
	// Loads are the places that take its value, and so could change a map in place.
	Loads []flow.Ref
}

// AssignmentsTo follows a typed object from where it is made to every place that it goes, and reports
// whether it saw them all.
func (m *Questions) AssignmentsTo(object flow.Ref, kind kinds.Kind, field string) (found Assignments, all bool) {
	f := &follower{Questions: m, kind: kind, field: field, seen: map[flow.Ref]bool{}}
	for _, origin := range m.Origins(object.Whole()) {
		if made, ok := m.Kinds.OfType(origin.Type()); origin.Op() != summary.Alloc || !origin.Path.Empty() || !ok {
			return found, false
		} else if made == kind {
			f.hold(origin.Ref)
		}
	}
	return f.Assignments, !f.lost && f.seen[object]
}

// follower visits the values that hold an object: pointers to it or its metadata, and what contains those.
type follower struct {
	*Questions
	Assignments
	kind  kinds.Kind
	field string
	seen  map[flow.Ref]bool
	lost  bool
}

func (f *follower) hold(value flow.Ref) {
	if f.lost || f.seen[value] || !f.mayHold(value.Type()) {
		return
	}
	f.seen[value] = true
	for _, index := range value.Frame.Func.Uses(value.Index) {
		if use := value.Frame.At(index); use.IsLive() {
			f.use(use, value)
		}
	}
}

func (f *follower) mayHold(t *summary.Type) bool {
	if other, ok := f.Kinds.OfType(t); ok {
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
		case in.Name == code.MetadataField || in.Owner != f.kind.Type && in.Owner != library.ObjectMeta:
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
		f.Values = append(f.Values, stored.Select(flow.Field(code.MetadataField), flow.Field(f.field)))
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
		f.lost = f.lost || slices.ContainsFunc(f.Requests.Clients(call), func(client flow.Origin) bool { return client.IsConcrete() && f.Decl(client.Type().Named) != nil })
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
