package notfoundrequeue

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

// precedesPrimary reports whether the object cannot come later than the primary: it is its owner or its
// namespace, or the primary itself of a controller that only maps other kinds to it.
func (r read) precedesPrimary() bool {
	name := r.at.Arg(2).Whole()
	if library.IsObjectKey(r.at.Arg(2).Type()) {
		name = name.Select(flow.Field("Name"))
	}
	// An operator marks the built-in objects that it makes with the name of their owner.
	primary, known := r.controller.Primary()
	mayBeMarked := known && primary.IsBuiltIn() && r.Kinds.IsOwn(r.kind)
	return slices.ContainsFunc(r.Code.LocalOrigins(name), func(origin flow.Origin) bool {
		if mayBeMarked && selects(origin, "Labels", "Annotations") {
			return true
		}
		for at := range origin.Route() {
			if in := at.Instr(); in.Owner == library.OwnerReference || r.kind.Name == "Namespace" && in.Name == "Namespace" {
				return true
			}
		}
		if origin.Frame == r.top && origin.Op() == summary.Param && len(r.controller.Primaries()) == 0 {
			return len(r.controller.WatchesOf(r.kind)) == 0
		}
		return r.kind.Name == "Namespace" && origin.Library().Text == "Namespace"
	})
}

// endsForLackOfOwner reports whether the reconcile stops because the missing object is not among the primary's owners.
func (r read) endsForLackOfOwner(missing *progress.Continuation) bool {
	return !slices.ContainsFunc(missing.Outcomes, func(o eval.Outcome) bool {
		return !slices.ContainsFunc(o.Return.Guards(), func(g flow.Guard) bool {
			return g.Always && r.precedes(g.Branch) && !g.TestsError() &&
				slices.ContainsFunc(r.Code.LocalSources(g.Cond().Whole(), nil), func(source flow.Origin) bool { return selects(source, "OwnerReferences") })
		})
	})
}

// precedes reports whether the read comes before an instruction of one of the functions that lead to it.
func (r read) precedes(later flow.Ref) bool {
	return slices.ContainsFunc(r.at.Chain(r.top), func(at flow.Ref) bool {
		return at.Frame == later.Frame && at.Frame.Func.Dominates(at.Index, later.Index)
	})
}

// selects reports whether a value is taken from one of these fields of an object's metadata.
func selects(origin flow.Origin, fields ...string) bool {
	return slices.ContainsFunc(append(slices.Collect(origin.Route()), origin.Ref), func(at flow.Ref) bool {
		return at.Instr().Owner == library.ObjectMeta && slices.Contains(fields, at.Instr().Name) ||
			at.Role() == library.Getter && slices.Contains(fields, at.Library().Text)
	})
}
