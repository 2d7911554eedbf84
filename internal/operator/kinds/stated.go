package kinds

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// stated returns the kinds that an unstructured or metadata object, or a list of them, is given. They have no form.
func (m *Resolver) stated(object flow.Origin) Set {
	kinds := m.statedOf(object.Value, slices.Collect(object.Route()), map[flow.Value]bool{})
	if object.Type().Is(summary.ObjectList) {
		return kinds.renamed(itemOf)
	}
	return kinds
}

// statedOf follows an object back to where it is made. Holders are the values that it becomes afterwards.
func (m *Resolver) statedOf(object flow.Value, holders []flow.Ref, seen map[flow.Value]bool) (kinds Set) {
	if seen[object] {
		return kinds
	}
	seen[object] = true
	for _, origin := range m.AllOrigins(object) {
		if origin.Op() == summary.Zero && origin.Type().Class != summary.Struct {
			continue // return nil, err
		}
		if _, isTyped := m.OfType(origin.Type()); isTyped && origin.Path.Empty() {
			continue // it fails the assertion: object.(*unstructured.Unstructured)
		}
		if origin.Type().Is(summary.ObjectList) && slices.Contains(origin.Path.Fields(), "Items") {
			// &list.Items[i]
			if items := m.of(origin.Whole()); len(items.List) > 0 {
				kinds.Merge(items)
				continue
			}
		}
		route := slices.Concat([]flow.Ref{origin.Ref}, slices.Collect(origin.Route()), holders)
		route = slices.DeleteFunc(route, func(at flow.Ref) bool { return !mayHoldObject(at.Type()) })
		set, ok := m.setBy(m.kindSetters(route, false))
		if !ok {
			set, ok = m.madeWith(origin, seen)
		}
		if !ok {
			set, _ = m.setBy(m.kindSetters(route, true))
			set = set.orOpen()
		}
		kinds.Merge(set)
	}
	return kinds
}

// mayHoldObject reports whether a value of the type may be an object of any kind, or a variable for one.
func mayHoldObject(t *summary.Type) bool {
	_, isGeneric := forms[t.Named]
	isVariable := t.Class == summary.Pointer && t.Elem.Class != summary.Struct
	return isGeneric || t.Abstract() || isVariable && mayHoldObject(t.Elem)
}

// madeWith returns the kinds that an object has from the start, if anything says so.
func (m *Resolver) madeWith(origin flow.Origin, seen map[flow.Value]bool) (kinds Set, ok bool) {
	if origin.Instr().IsCall() || origin.Op() == summary.Param {
		kinds = m.derived(origin)
		if ok = !kinds.Open || len(kinds.List) > 0; ok || origin.Instr().IsCall() {
			return kinds, ok
		}
	}
	// PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}}
	typeMeta := origin.Select(flow.Field(library.TypeField))
	kinds = m.namedByTexts(typeMeta.Select(flow.Field("Kind")), typeMeta.Select(flow.Field("APIVersion")))
	if len(kinds.List) == 0 {
		kinds = m.ofContent(origin.Select(flow.Field("Object")))
	}
	if len(kinds.List) == 0 && origin.Op() == summary.Alloc && origin.Path.Empty() {
		// object := newObject(); c.Get(ctx, key, &object)
		for _, store := range code.Users(origin.Ref) {
			if store.Instr().Op == summary.Store && store.Arg(0) == origin.Ref {
				return m.statedOf(store.Arg(1).Whole(), nil, seen), true
			}
		}
	}
	return kinds, len(kinds.List) > 0
}

// ofContent returns the kinds that the map or the text of an object states.
func (m *Resolver) ofContent(content flow.Value) (kinds Set) {
	for _, origin := range m.Origins(content) {
		if origin.Op() != summary.Make {
			kinds.Merge(m.derived(origin))
			continue
		}
		// map[string]any{"apiVersion": "v1", "kind": "Secret"}
		entries := map[string]flow.Value{}
		for _, key := range m.Origins(origin.Select(flow.Key)) {
			for update := range key.Route() {
				if key.Op() == summary.Const && update.Instr().Op == summary.MapUpdate {
					entries[key.Instr().Name] = update.Arg(2).Whole()
					break
				}
			}
		}
		kinds.Merge(m.namedByTexts(entries["kind"], entries["apiVersion"]).orOpen())
	}
	return kinds
}

// setter is a call that gives an object its kind, or a part of it, from a value.
type setter struct {
	call flow.Ref
	from flow.Value
}

// setBy returns the kinds that the calls give one object, if they give it any.
func (m *Resolver) setBy(setters []setter) (kinds Set, ok bool) {
	var version flow.Value
	for _, s := range setters {
		if s.call.Library().Text == "APIVersion" {
			version = s.from
		}
	}
	isNamed := slices.ContainsFunc(setters, func(s setter) bool {
		return s.call.Role() == library.SetKind && s.call.Library().Text != "APIVersion"
	})
	for _, s := range setters {
		switch call := s.call.Library(); {
		case call.Text == "APIVersion":
			continue
		case isNamed && call.Role != library.SetKind:
			continue // json.Unmarshal(data, object); object.SetKind("Secret")
		case call.Text == "Kind":
			kinds.Merge(m.namedByTexts(s.from, version))
		case call.Role == library.SetKind:
			kinds.Merge(m.namedBy(s.from, "Kind"))
		default:
			kinds.Merge(m.of(s.from))
		}
		ok = true
	}
	return kinds, ok && (kinds.Open || len(kinds.List) > 0)
}

// kindSetters lists the calls that set the kind of the object in the holders: in the holders' own
// functions, or also in those that they are passed to and those that select the same field.
func (m *Resolver) kindSetters(holders []flow.Ref, anywhere bool) (setters []setter) {
	seen := map[flow.Ref]bool{}
	for work := slices.Clone(holders); len(work) > 0; work = work[1:] {
		holder := work[0]
		if seen[holder] {
			continue
		}
		seen[holder] = true
		work = append(work, m.sameField(holder, anywhere)...)
		for _, use := range code.Users(holder) {
			if !use.IsLive() {
				continue
			}
			if from, ok := kindGiven(use, holder); ok {
				setters = append(setters, setter{use, from.Whole()})
			} else if use.Arg(0) == holder && standsForOperand(use) {
				work = append(work, use)
			} else if use.Instr().Op == summary.Store && use.Arg(1) == holder && use.Arg(0).Instr().Op == summary.FieldAddr {
				work = append(work, use.Arg(0))
			} else if anywhere && use.Instr().IsCall() {
				work = append(work, m.ParametersFor(use, holder)...)
			}
		}
	}
	return setters
}

// kindGiven returns the argument from which a call takes the kind that it gives the object.
func kindGiven(call, object flow.Ref) (from flow.Ref, ok bool) {
	if !call.Instr().IsCall() || len(call.Instr().Args) < 2 {
		return from, false
	}
	switch fills := library.Detail(call.Instr().Name, library.FillsKind); {
	case call.Role() == library.SetKind, fills == "first":
		return call.Arg(1), call.Arg(0) == object
	case call.Role() == library.DeepCopyInto, library.Decodes(call.Instr().Name):
		return call.Arg(0), call.Arg(1) == object
	case fills == "next":
		// scheme.Convert(typed, object, nil)
		return call.Arg(1), call.Arg(2) == object
	}
	return from, false
}

// standsForOperand reports whether setting the kind of an instruction's value sets that of its first operand.
func standsForOperand(at flow.Ref) bool {
	switch in := at.Instr(); in.Op {
	case summary.Load, summary.Box, summary.Convert, summary.Assert:
		return true
	case summary.FieldAddr:
		return in.Name == library.TypeField || in.Owner == library.Unstructured
	}
	return at.Role() == library.PassThrough
}

// sameField lists the other selections of the field that an address is of:
// r.object.SetKind(...); r.Get(ctx, key, r.object)
func (m *Resolver) sameField(address flow.Ref, anywhere bool) (others []flow.Ref) {
	in := address.Instr()
	if in.Op != summary.FieldAddr {
		return nil
	}
	if anywhere && m.InProject(in.Owner) {
		for _, site := range m.FieldUses(summary.Field{Owner: in.Owner, Name: in.Name}) {
			others = append(others, m.RootRef(site))
		}
		return others
	}
	return slices.DeleteFunc(code.Users(address.Arg(0)), func(other flow.Ref) bool {
		return other.Instr().Op != summary.FieldAddr || other.Instr().Name != in.Name
	})
}
