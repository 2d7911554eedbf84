package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// PredicateForm is how a predicate decides.
type PredicateForm uint8

// The forms.
const (
	UnknownPredicate PredicateForm = iota
	And                            // with no parts it passes everything
	Or
	Not
	Changed    // passes the updates that change the metadata's Field, and all other events
	Funcs      // has a function for each event
	ObjectTest // has one function for the object of any event
	OwnType    // is a first-party type with a method for each event
)

// Predicate is a composed filter of events.
type Predicate struct {
	Form  PredicateForm
	Parts []*Predicate
	Field string
	// Origin is the value; it is zero for the And of a watch's predicates.
	Origin flow.Origin
	watch  flow.Ref
}

// Filter returns all the predicates of a watch as one.
func (m *Model) Filter(w *Watch) *Predicate {
	return code.Memo(m.Code, w, func() *Predicate {
		filter := &Predicate{Form: And}
		for _, value := range w.Predicates {
			filter.Parts = append(filter.Parts, m.predicates(w.At, value, nil)...)
		}
		return filter
	})
}

func (m *Model) predicates(watch flow.Ref, value flow.Value, outer []flow.Ref) (found []*Predicate) {
	for _, concrete := range m.Concrete(value) {
		if concrete.IsConcrete() && m.Decl(concrete.Type().Named) != nil {
			found = append(found, &Predicate{Form: OwnType, Origin: concrete, watch: watch})
			continue
		}
		// An empty struct is a zero value, which only its type tells from any other.
		if field, ok := library.StockPredicate(concrete.Type().Named); ok && concrete.IsConcrete() && field != "Funcs" {
			found = append(found, &Predicate{Form: Changed, Field: field, Origin: concrete})
			continue
		}
		origins := m.Origins(concrete.Value)
		if len(origins) == 0 && concrete.IsConcrete() {
			empty := &Predicate{Origin: concrete, watch: watch}
			if found = append(found, empty); IsFuncs(concrete.Type().Named) {
				empty.Form = Funcs // filled field by field
			}
		}
		for _, origin := range origins {
			found = append(found, m.predicate(watch, origin, outer))
		}
	}
	return found
}

var combiners = map[library.Role]PredicateForm{
	library.PredicateAnd: And, library.PredicateOr: Or, library.PredicateNot: Not,
}

func (m *Model) predicate(watch flow.Ref, origin flow.Origin, outer []flow.Ref) *Predicate {
	p := &Predicate{Origin: origin, watch: watch}
	switch form := combiners[origin.Role()]; {
	case slices.Contains(outer, origin.Ref): // for ... { p = predicate.Or(p, next) }
	case form == Not:
		p.Form, p.Parts = Not, m.predicates(watch, origin.Arg(0).Whole(), append(outer, origin.Ref))
	case form != UnknownPredicate:
		p.Form, p.Parts = form, m.predicates(watch, origin.Arg(0).Select(flow.Elem), append(outer, origin.Ref))
	case origin.Role() == library.PredicateFunc:
		p.Form = ObjectTest
	case IsFuncs(origin.Type().Named) && (origin.Op() == summary.Composite || origin.Op() == summary.Alloc):
		p.Form = Funcs
	}
	return p
}

// Functions returns the first-party functions that a predicate without parts asks about one sort of
// event: "Create", "Update", "Delete" or "Generic". With none, and Open not set, it passes the event.
func (m *Model) Functions(p *Predicate, event string) flow.Callees {
	function := p.Origin.Select(flow.Field(event + "Func"))
	switch p.Form {
	case ObjectTest:
		function = p.Origin.Arg(0).Whole()
	case OwnType:
		method := m.Method(p.Origin.Type().Named, event)
		if method == nil || m.Home(method.Func) != nil || method.Abstract {
			return m.Methods(p.watch, p.Origin, event)
		}
		if owner, _ := summary.SplitName(method.Func); !IsFuncs(owner) {
			return flow.Callees{Open: true}
		}
		function = p.Origin.Through(method.Through).Select(flow.Field(event + "Func"))
	case Funcs:
	default:
		return flow.Callees{Open: p.Form == UnknownPredicate}
	}
	if len(m.Origins(function)) == 0 {
		return flow.Callees{}
	}
	return m.Callbacks(p.watch, function, flow.Handed)
}

// IsFuncs reports whether a type is the predicate that has a field for the function of each event.
func IsFuncs(named string) bool {
	field, _ := library.StockPredicate(named)
	return field == "Funcs"
}

// Leaves lists the predicates without parts that a predicate is made of.
func (p *Predicate) Leaves() (leaves []*Predicate) {
	if p.Form != And && p.Form != Or && p.Form != Not {
		return []*Predicate{p}
	}
	for _, part := range p.Parts {
		leaves = append(leaves, part.Leaves()...)
	}
	return leaves
}
