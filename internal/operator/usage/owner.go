package usage

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

const (
	ownersField = "OwnerReferences"
	blockField  = "BlockOwnerDeletion"
	mayBlock    = "an owner reference may block the deletion of its owner"
	mayChange   = "a write may change the object's owner references"
)

// ownerNeeds lists what the admission plugin OwnerReferencesPermissionEnforcement asks for, which
// OpenShift turns on: update on the finalizers of an owner whose deletion a new reference blocks, and
// delete on an existing object whose references change.
func (m *Model) ownerNeeds(others []Need) (needs []Need) {
	var changes []flow.Ref // the objects whose references are changed
	block := func(at flow.Ref, owners kinds.Set, doubt string) {
		for _, t := range m.targetsIn(owners) {
			needs = append(needs, Need{
				At: at, Resource: t.resource.With("finalizers"), Verbs: []string{"update"}, Cause: ByOwner,
				Doubt: cmp.Or(t.doubt, doubt), ClusterWide: m.isClusterScoped(t),
			})
		}
	}
	visit := func(at flow.Ref, doubt string) {
		call, in := at.Library(), at.Instr()
		if at.Frame.Func.Pkg.Dependency {
			doubt = inDependency
		}
		switch {
		case call.Role == library.SetOwner:
			if changes = append(changes, at.Subject()); call.Text == "controller" {
				block(at, m.Kinds.Of(at.Arg(0).Whole()), doubt)
			} else if len(in.Args) > 3 && m.IsSet(at.Arg(-1).Select(flow.Elem)) {
				block(at, m.Kinds.Of(at.Arg(0).Whole()), mayBlock)
			}
		case call.Role == library.ControllerRef:
			block(at, m.Kinds.Of(at.Arg(0).Whole()), doubt)
		case call.Role == library.Setter && call.Text == ownersField:
			changes = append(changes, at.Arg(0))
		}
	}
	roles := []library.Role{library.SetOwner, library.ControllerRef, library.Setter}
	for at := range code.Sites(m.Controllers.Whole(), roles...) {
		visit(at, "")
	}
	for at := range code.Sites(m.unseen(), roles...) {
		visit(at, unseenCaller)
	}
	m.eachRunnable(func(at flow.Ref) {
		switch in := at.Instr(); {
		case in.IsCall() && library.Has(in.Name, library.RemovesOwner):
			changes = append(changes, at.Arg(1))
		case in.IsCall() && library.Has(in.Name, library.BlocksDeletion):
			owners, doubt := m.appliedOwner(at)
			block(at, owners, doubt)
		case in.IsCall() && library.AppliesOwner(in.Name):
			changes = append(changes, at.Arg(0))
		case in.Op == summary.Composite && in.Owner == rbac.OwnerReference && slices.Contains(in.Fields, blockField):
			owners, doubt := m.ownerNamed(at.Select(flow.Field("Kind")))
			block(at, owners, doubt)
		case in.Op == summary.Store && at.Arg(0).Instr().Op == summary.FieldAddr:
			field := at.Arg(0)
			if field.Instr().Owner == rbac.OwnerReference && field.Instr().Name == blockField {
				owners, _ := m.ownerNamed(field.Arg(0).Select(flow.Field("Kind")))
				block(at, owners, mayBlock)
			} else if field.Instr().Name == ownersField {
				changes = append(changes, holderOf(field))
			}
		case in.Op == summary.Composite && in.Owner == library.ObjectMeta && slices.Contains(in.Fields, ownersField):
			changes = append(changes, objectAround(at))
		}
	})
	return append(needs, m.changeNeeds(changes, others)...)
}

// objectAround returns the object that a literal of its metadata is part of, or else that literal.
func objectAround(metadata flow.Ref) flow.Ref {
	for _, use := range code.Users(metadata) {
		switch use.Instr().Op {
		case summary.Composite:
			return use
		case summary.Store:
			return holderOf(use.Arg(0))
		}
	}
	return metadata
}

// ownerNamed returns the kinds that the binary uses and that a reference with this Kind may mean.
func (m *Model) ownerNamed(kind flow.Value) (owners kinds.Set, doubt string) {
	names, all := m.Strings(kind)
	for _, name := range names {
		before := len(owners.List)
		for _, use := range m.KindUses() {
			if use.Kind.Name == name && !owners.Has(use.Kind) {
				owners.List = append(owners.List, use.Kind)
			}
		}
		if len(owners.List) == before {
			owners.Merge(kinds.Set{List: []kinds.Kind{{Name: name}}})
		}
	}
	if owners.Open = !all || len(names) == 0; len(owners.List) > 1 {
		return owners, mayBlock
	}
	return owners, ""
}

// appliedOwner reads the kind from the chain of calls that builds a reference in an apply configuration.
//
//	metav1ac.OwnerReference().WithKind("Widget").WithBlockOwnerDeletion(true)
func (m *Model) appliedOwner(call flow.Ref) (kinds.Set, string) {
	for call.Arg(0).Instr().IsCall() && len(call.Arg(0).Args()) > 0 {
		call = call.Arg(0)
	}
	for chain := []flow.Ref{call}; len(chain) > 0; chain = chain[1:] {
		if link := chain[0]; link.Instr().IsCall() && link.Instr().Type == call.Instr().Type {
			if code.CallName(link) == "WithKind" {
				return m.ownerNamed(link.Arg(1).Whole())
			}
			chain = append(chain, code.Users(link)...)
		}
	}
	return kinds.Set{Open: true}, ""
}

// changeNeeds adds delete to the updates and patches of objects whose references may have been changed.
// That is certain only for an object that is read, given other references, and written back: one that
// is built anew, or in a mutate function, gets the references that it has had since its creation.
func (m *Model) changeNeeds(changes []flow.Ref, others []Need) (needs []Need) {
	var changed kinds.Set
	wasRead, adopted := m.objectsRead(), map[flow.Ref]bool{}
	for _, object := range changes {
		changed.Merge(m.Kinds.Of(object.Whole()))
		for _, origin := range m.AllOrigins(object.Whole()) {
			adopted[origin.Ref] = wasRead[origin.Ref]
		}
	}
	targets := m.targetsIn(changed)
	isAdopted := func(object flow.Origin) bool { return adopted[object.Ref] }
	for _, write := range others {
		rewrites := slices.Contains(write.Verbs, "update") || slices.Contains(write.Verbs, "patch")
		request, isRequest := m.Requests.Of(write.At)
		if !rewrites || !isRequest || write.Cause != ByRequest || write.Resource.Subresource != "" {
			continue
		}
		adopts := request.Object.Valid() && slices.ContainsFunc(m.AllOrigins(request.Object.Whole()), isAdopted)
		for _, t := range targets {
			need := write
			need.Verbs, need.Cause = []string{"delete"}, ByOwner
			switch {
			case !write.Resource.IsKnown():
				need.Resource = t.resource
			case t.resource.IsKnown() && t.resource.String() != write.Resource.String():
				continue
			}
			if !adopts || !t.resource.IsKnown() {
				need.Doubt = mayChange
			}
			needs = append(needs, need)
		}
	}
	return needs
}

// objectsRead returns the origins of the objects that a Get or List fills or returns.
func (m *Model) objectsRead() map[flow.Ref]bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[flow.Ref]bool {
		read := map[flow.Ref]bool{}
		for at := range code.Sites(m.Controllers.Whole(), library.Request) {
			request, _ := m.Requests.Of(at)
			if read[at] = request.IsRead(); read[at] && request.Object.Valid() {
				for _, origin := range m.Origins(request.Object.Whole()) {
					read[origin.Ref] = true
				}
			}
		}
		return read
	})
}
