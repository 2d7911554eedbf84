package notfoundrequeue

import (
	"slices"

	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/references"
)

// isAwaited reports whether the object's name shows that it may be created after the primary, with nothing
// else that the controller watches changing.
func (r read) isAwaited() bool {
	if references.IsAnnounced(r.reconcile.Controller, r.kind) || references.ComesWithCluster(r.kind) {
		return false
	}
	// Nodes come with the cluster too, so one that is missing has gone, unless the user has asked for it by name.
	if r.kind.IsBuiltIn() && r.kind.Name == "Node" && !r.isReferenced() {
		return false
	}
	name := r.name()
	return !r.isRecordOfPrimary(name) && !r.standsForPrimary(name) && code.Every(name, r.mayNameFutureObject)
}

func (r read) name() []references.Source { return references.NameOf(r.Operator, r.at, r.reconcile.Top) }

// isReferenced reports whether the primary's spec names the object, which is the best evidence that it is needed.
func (r read) isReferenced() bool {
	return code.Every(r.name(), func(source references.Source) bool {
		return source.Part == references.Spec && r.isOfPrimary(source)
	})
}

// standsForPrimary reports whether the object has a fixed name and is the first that a controller with no one primary
// kind looks for. Nothing is known yet that could wait for it.
func (r read) standsForPrimary(name []references.Source) bool {
	_, isGiven := controllers.GivenObject(r.reconcile.Tree)
	_, hasPrimary := r.reconcile.Controller.Primary()
	isFixed := code.Every(name, func(source references.Source) bool { return source.Part == references.Setting })
	if isGiven || hasPrimary || !isFixed {
		return false
	}
	return r.reconcile.Requests()[0].At == r.at && r.Kinds.IsOwn(r.kind)
}

// mayNameFutureObject reports whether a name with this source is chosen by someone, as against observed.
func (r read) mayNameFutureObject(source references.Source) bool {
	c := r.reconcile.Controller
	switch source.Part {
	case references.Setting:
		return true
	case references.Key:
		// With only mapped watches, the key names the primary itself.
		return len(c.Primaries()) > 0
	case references.Namespace:
		return r.kind.Name != "Namespace"
	case references.Name:
		return r.isOfPrimary(source)
	case references.Spec, references.Annotation:
		// A watched object that names it has a controller of its own to report its arrival.
		isOfNeighbour := !r.isOfPrimary(source) && slices.ContainsFunc(source.Of.List, func(kind kinds.Kind) bool {
			return len(c.WatchesOf(kind)) > 0 && !kind.HoldsSettings()
		})
		return !isOfNeighbour && !source.IsBinding(r.kind)
	}
	// An owner reference, a label or a status names what has existed.
	return false
}

func (r read) isOfPrimary(source references.Source) bool {
	primary, known := r.reconcile.Controller.Primary()
	if !known {
		primary, known = r.keyedKind()
	}
	return known && source.Of.Has(primary)
}

// keyedKind returns the kind that the reconcile first reads, by its key. That stands for the primary of a controller
// whose watches all have handlers of their own.
func (r read) keyedKind() (kinds.Kind, bool) {
	first := r.reconcile.Requests()[0]
	isKey := func(source references.Source) bool { return source.Part == references.Key }
	if first.Verb != "get" || !code.Every(references.NameOf(r.Operator, first.At, r.reconcile.Top), isKey) {
		return kinds.Kind{}, false
	}
	return r.reconcile.KindsOf(first).One()
}

// isRecordOfPrimary reports whether the object is what the project has made for a built-in primary, or made it
// for, so that its absence says that the primary is none of the controller's business.
func (r read) isRecordOfPrimary(name []references.Source) bool {
	primary, known := r.reconcile.Controller.Primary()
	if !known || !primary.IsBuiltIn() || !r.Kinds.IsOwn(r.kind) {
		return false
	}
	has := func(parts ...references.Part) bool {
		return slices.ContainsFunc(name, func(source references.Source) bool {
			return slices.Contains(parts, source.Part)
		})
	}
	isDerived := has(references.Key, references.Name) && has(references.Setting)
	return isDerived || has(references.Annotation)
}

// endsForLackOfOwner reports whether the reconcile stops because the missing object is not among the primary's owners.
func (r read) endsForLackOfOwner(exit code.Step) bool {
	return references.IsSoughtAmongOwners(r.Operator, r.at, exit)
}
