package changes

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Upsert is a call of CreateOrUpdate or CreateOrPatch that may find its object.
type Upsert struct {
	At    code.Step
	Kinds kinds.Set
	// Presets are the fields outside metadata and status that the object has when the call begins.
	Presets []Preset
	// SetsState is set when the mutate function sets more than metadata.
	SetsState bool
}

// Preset is a field that is set before an Upsert reads over it.
type Preset struct {
	Field Field
	// Set is a statement that sets it, if one is known.
	Set code.Step
	// Value is what it is set to.
	Value       Value
	IsImmutable bool
	// SetAgain is whether the mutate function sets it too.
	SetAgain question.Answer
}

// Value is the sort of thing that a field is set to.
type Value uint8

// The sorts of values.
const (
	Computed Value = iota // from something that may change, such as another object's spec
	Fixed                 // made of constants and names of objects
	Name                  // one string that is made from the name of an object
	Size                  // a constant number of replicas
)

// Upserts lists the calls for the objects that the root package's functions fill.
func (m *Questions) Upserts() (found []Upsert) {
	entered := map[*program.Func]bool{}
	// Those that make the object come first: they know more of it than those that are given it.
	for _, ownOnly := range []bool{true, false} {
		for _, f := range m.Program.Root.Funcs {
			if entered[f] || !m.fillsForUpsert(f, ownOnly) {
				continue
			}
			entered[f] = true
			r := upsertRun{Questions: m, entered: entered, sets: map[*eval.Val][]setField{}}
			query := eval.Query{Enter: r.enter, Change: r.change, Call: r.call, Return: r.returned, Reply: r.reply}
			m.Machine.Run(m.begin(query), m.Root(f))
			if !m.Machine.GaveUp() && !m.onlyFollowsNotFound(f, map[*program.Func]bool{}) {
				found = append(found, r.results()...)
			}
		}
	}
	return found
}

func (m *Questions) fillsForUpsert(f *program.Func, ownOnly bool) bool {
	if m.Reaches(f)&program.Writes == 0 || m.effectsOf(f).all&upserts == 0 {
		return false
	}
	inputs := m.effectsOf(f).values[:f.Params+f.Free]
	given := slices.IndexFunc(inputs, func(e effect) bool { return e&upserts != 0 })
	return given < 0 || !ownOnly && (inputs[given]&changesRest != 0 || f.Own&program.Writes != 0)
}

// onlyFollowsNotFound reports whether a function has callers, and each calls it only after a NotFound.
func (m *Questions) onlyFollowsNotFound(f *program.Func, seen map[*program.Func]bool) bool {
	if known, ok := seen[f]; ok {
		return known
	}
	seen[f] = false
	seen[f] = code.Every(slices.Concat(m.Calls(f), m.Invokes(f), m.Mentions(f)), func(site program.Site) bool {
		return slices.ContainsFunc(m.RootRef(site).Guards(), func(guard flow.Guard) bool {
			test := guard.Cond().Library()
			return guard.Always && guard.Taken == 0 && test.Role == library.TestError && test.Text == library.NotFound
		}) || m.onlyFollowsNotFound(site.Func, seen)
	})
	return seen[f]
}

type upsertRun struct {
	*Questions
	entered map[*program.Func]bool
	sets    map[*eval.Val][]setField
	calls   []*upsertCall
}

type setField struct {
	at    flow.Ref
	field Field
}

// upsertCall is what all paths do at one call. It is a trace while the mutate function runs.
type upsertCall struct {
	at      flow.Ref
	object  *eval.Val
	presets []Preset
	sets    []setField
	// ran is set when the mutate function was followed, and opaque where it may do more than was seen.
	ran    bool
	opaque flow.Ref
}

func (r *upsertRun) results() (found []Upsert) {
	for _, call := range r.calls {
		u := Upsert{At: call.at, Kinds: r.Requests.KindsOf(call.at), Presets: call.presets}
		u.SetsState = slices.ContainsFunc(call.sets, func(set setField) bool { return !set.field.IsMetadata() })
		for i := range u.Presets {
			p := &u.Presets[i]
			p.SetAgain = call.setsAgain(p.Field)
			p.IsImmutable = slices.ContainsFunc(u.Kinds.List, func(k kinds.Kind) bool {
				return r.isImmutable(k, p.Field)
			})
		}
		found = append(found, u)
	}
	return found
}

func (u *upsertCall) setsAgain(field Field) question.Answer {
	switch at := slices.IndexFunc(u.sets, func(set setField) bool { return eval.Overlap(set.field, field) }); {
	case at >= 0:
		return question.Yes(u.sets[at].at)
	case !u.ran:
		return question.Unknown(u.at, "the mutate function is not known")
	case u.opaque.Valid():
		return question.Unknown(u.opaque, "the mutate function hands its object to code that is not followed")
	}
	return question.No
}

// isImmutable goes by Kubernetes for a built-in kind, and by the validation rules of a CRD.
func (m *Questions) isImmutable(kind kinds.Kind, field Field) bool {
	definition, _ := m.Kinds.Definition(kind)
	for end := range field {
		schema := definition.Schema.Field(field[:end+1]...)
		if schema != nil && strings.Contains(strings.Join(schema.Rules, " "), "oldSelf") {
			return true
		}
	}
	return kind.IsImmutable(field.String())
}

func (r *upsertRun) enter(s *eval.State, callee *flow.Frame, args []*eval.Val, _ bool) bool {
	f, u := callee.Func, mutating(s)
	var onAny effect
	for _, done := range r.effectsOf(f).values[:f.Params+f.Free] {
		onAny |= done
	}
	switch {
	case onAny&upserts != 0, f.IsLiteral():
		r.entered[f] = true
		return true
	case u != nil:
		held := s.Held(args...)
		isGiven := len(args) < f.Params || slices.ContainsFunc(held, u.leadsToObject)
		return isGiven && onAny&^readsStatus != 0 || holdsFunc(held, func(*program.Func) bool { return true })
	case r.onResult(callee.Caller)&upserts != 0:
		return r.effectsOf(f).results&fetches == 0
	case returnsFunc(f):
		return true // it makes the mutate function
	}
	return onAny&leavesRest != 0 || onAny&changesPart != 0 && slices.ContainsFunc(args, isPart)
}

func returnsFunc(f *program.Func) bool {
	return slices.ContainsFunc(f.Returns(), func(exit int) bool {
		results := f.Instrs[exit].Args
		return len(results) > 0 && f.Instrs[results[0]].Type.Class == summary.Signature
	})
}

func (u *upsertCall) leadsToObject(v *eval.Val) bool {
	place, _ := v.Place()
	return leadsTo(v, place, eval.Place{Object: u.object}) || v.IsPartOf(u.object)
}

func mutating(s *eval.State) *upsertCall {
	if traces := s.Traces(); len(traces) > 0 {
		return traces[len(traces)-1].(*upsertCall)
	}
	return nil
}

// fieldOf returns the field of an object that an address or a value lies in.
func fieldOf(object, v *eval.Val) (Field, bool) {
	if place, ok := v.Place(); ok && place.Object == object {
		return place.Path, true
	}
	// role.Rules
	owner, path := v.Owner()
	return path, owner == object && len(path) > 0
}

func (r *upsertRun) change(s *eval.State, at flow.Ref, address, value *eval.Val) {
	u := mutating(s)
	if u == nil {
		owner, path := address.Owner()
		r.sets[owner] = append(r.sets[owner], setField{at, path})
		return
	}
	owner, _ := address.Owner()
	switch field, ok := fieldOf(u.object, address); {
	case s.Load(address) == value: // object.Spec = alias.Spec
	case ok:
		u.sets = append(u.sets, setField{at, field})
	case owner == u.object, u.object.IsPartOf(address):
		u.opaque = at
	case owner.Op == eval.Unknown && !isParameter(owner):
		// if object.Labels == nil { object.Labels = map[string]string{} }; object.Labels[key] = value
		if field := spelledField(at); field != nil {
			u.sets = append(u.sets, setField{at, field})
		} else {
			u.opaque = at // it may point into the object
		}
	}
}

// spelledField returns the field of some object that a change goes through, as far as its statement says.
func spelledField(change flow.Ref) (field Field) {
	at := change.Arg(change.Library().Arg)
	for !at.Type().Is(summary.Object) {
		switch in := at.Instr(); {
		case at.Role() == library.Getter:
			return Field{library.MetadataField, at.Library().Text}
		case in.Op == summary.Phi:
			// labels := object.GetLabels(); if labels == nil { labels = map[string]string{} }
			edges := slices.DeleteFunc(at.Args(), func(edge flow.Ref) bool { return edge.Instr().Op == summary.Make })
			if len(edges) != 1 || edges[0].Index >= at.Index {
				return nil
			}
			at = edges[0]
			continue
		case in.Op == summary.FieldAddr:
			field = append(Field{in.Name}, field...)
		case in.Op == summary.IndexAddr:
			field = nil
		case in.Op != summary.Load:
			return nil
		}
		at = at.Arg(0)
	}
	return field
}

func (r *upsertRun) call(s *eval.State, call *eval.Call) {
	u := mutating(s)
	switch {
	case call.Role == library.CreateOrUpdate:
		r.begin(s, call)
	case call.Role != library.None || call.Inert || library.ReadsOnlyIdentity(call.At.Instr().Name):
	case len(call.Callees) > 0 && !r.Callees(call.At).Open && r.spare(call):
	case u != nil:
		u.handOver(s, call)
	}
}

func (r *upsertRun) begin(s *eval.State, call *eval.Call) {
	object := call.Object()
	at := slices.IndexFunc(r.calls, func(u *upsertCall) bool { return u.at == call.At && u.object == object })
	if at < 0 {
		at, r.calls = len(r.calls), append(r.calls, &upsertCall{at: call.At, object: object})
	}
	u := r.calls[at]
	u.ran = u.ran || call.Args[call.Func] == eval.Nil
	s.Leave(u)
	// An object with only a GenerateName is never found.
	if s.MetadataField(object, "Name") != eval.Nil && !followsNotFound(s) {
		r.collect(s, u, s.Load(object), nil)
	}
}

// handOver takes a call that is not followed to change all that it is given.
func (u *upsertCall) handOver(s *eval.State, call *eval.Call) {
	if call.At.Instr().Op == summary.CallValue {
		u.opaque = call.At
	}
	for _, v := range s.Held(call.Args...) {
		if field, ok := fieldOf(u.object, v); ok {
			u.sets = append(u.sets, setField{call.At, field})
		} else if v == u.object || u.object.IsPartOf(v) {
			u.opaque = call.At
		}
	}
}

func followsNotFound(s *eval.State) bool {
	return slices.ContainsFunc(s.Facts(), func(fact eval.Fact) bool {
		_, reason, ok := fact.Cond.ReasonTested()
		return ok && fact.Holds && reason == library.NotFound
	})
}

// collect adds the fields that were set in a value.
func (r *upsertRun) collect(s *eval.State, u *upsertCall, value *eval.Val, field Field) {
	names, _ := value.Parts()
	for _, name := range names {
		if len(field) > 0 || isDesired(name) {
			r.collect(s, u, r.Machine.Select(value, name), append(slices.Clip(field), name))
		}
	}
	isKnown := slices.ContainsFunc(u.presets, func(p Preset) bool { return slices.Equal(p.Field, field) })
	if len(names) > 0 || len(field) == 0 || value == eval.Nil || isKnown || isEmptyContainer(s, value) {
		return
	}
	preset := Preset{Field: field, Value: sortOf(s, field, value)}
	for _, set := range r.sets[u.object] {
		if eval.Overlap(set.field, field) {
			preset.Set = set.at
		}
	}
	u.presets = append(u.presets, preset)
}

// isEmptyContainer reports whether a value is a map or a struct that is made only to be filled later.
func isEmptyContainer(s *eval.State, v *eval.Val) bool {
	if v.Op != eval.Cell || s.Load(v) != eval.Nil || !v.Ref.Valid() {
		return false
	}
	t := v.Ref.Type()
	return t.Class == summary.Map || t.Elem != nil && t.Elem.Class == summary.Struct
}

func sortOf(s *eval.State, field Field, value *eval.Val) Value {
	var isComputed, isNamed, isCompound bool
	seen := map[*eval.Val]bool{}
	var visit func(v *eval.Val)
	visit = func(v *eval.Val) {
		if v == nil || seen[v] {
			return
		}
		seen[v] = true
		switch place, _ := v.Place(); {
		case v.Op == eval.Zero || v.Op == eval.Const:
		case isIdentity(place.Path):
			isNamed = true
		case v.Op == eval.Cell && s.IsRewritten(v):
			visit(s.Load(v))
		case v.Op == eval.Copy:
			visit(v.X)
		case v.Op == eval.With, v.Op == eval.List, v.Op == eval.Box, v.Op == eval.Term:
			isCompound = isCompound || v.Op == eval.With || v == value && v.Op == eval.List
			visit(v.X)
			visit(v.Y)
		default:
			isComputed = true
		}
	}
	switch visit(value); {
	case isComputed:
		return Computed
	case isNamed && !isCompound:
		return Name
	case field[len(field)-1] == "Replicas":
		return Size
	}
	return Fixed
}

func (r *upsertRun) returned(s *eval.State, at flow.Ref, _ []*eval.Val) {
	if u := mutating(s); u != nil && at.Frame.Caller == u.at {
		u.ran = true
		s.Erase(u)
	}
}

func (r *upsertRun) reply(s *eval.State, call *eval.Call) {
	if u := mutating(s); u != nil && call.At == u.at {
		s.Erase(u)
	}
}
