package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Preset is state that is set before CreateOrUpdate reads over it, and that the mutate function never sets.
type Preset struct {
	At    flow.Ref
	Kinds kinds.Set
	Path  []string
	// Set is a statement that sets it, if one is known.
	Set flow.Ref
}

// maxPresetDepth is how many calls may lie between the code that fills an object and CreateOrUpdate.
const maxPresetDepth = 4

// Presets lists one Preset for each faulty call that the root package's functions make.
func (m *Questions) Presets() (presets []Preset) {
	makers := m.Makers(program.Writes, func(call *library.Call) bool { return call.Role == library.CreateOrUpdate })
	roots, leads := m.WithCallers(makers, maxPresetDepth, func(f *program.Func) bool {
		return slices.ContainsFunc(f.Instrs[:f.Params], func(in summary.Instr) bool { return in.Type.Is(summary.Object) || in.Type.Class == summary.Signature })
	})
	entered := map[*program.Func]bool{}
	// Callers come first: they know more of the object, and of why the call is made.
	for _, f := range slices.Backward(roots) {
		if f.Pkg == m.Program.Root && !entered[f] {
			run := presetRun{Questions: m, leads: leads, entered: entered, sets: map[*eval.Val][]setField{}}
			presets = append(presets, run.from(f)...)
		}
	}
	return presets
}

type presetRun struct {
	*Questions
	leads, entered map[*program.Func]bool
	sets           map[*eval.Val][]setField
	upserts        []*upsert
}

type setField struct {
	at   flow.Ref
	path []string
	// fromSpec is set when the value comes from another object's spec, which its owner may edit.
	fromSpec bool
}

// upsert is what all paths do at one CreateOrUpdate call. It is a trace while the mutate function runs.
type upsert struct {
	at      flow.Ref
	object  *eval.Val
	presets []setField
	touched [][]string
	// ran is set when the mutate function was followed, and opaque when it may do more than was seen.
	ran, opaque bool
}

func (r *presetRun) from(f *program.Func) (presets []Preset) {
	start := r.Machine.Begin(eval.Query{Enter: r.enter, Change: r.change, Call: r.call, Return: r.returned, Reply: r.reply})
	start.Paths = historyPaths
	if r.Machine.Run(start, r.Root(f)); r.Machine.GaveUp() {
		return nil
	}
	for _, u := range r.upserts {
		kinds := r.Requests.KindsOf(u.at)
		if at := slices.IndexFunc(u.presets, func(p setField) bool { return u.loses(p, kinds) }); at >= 0 {
			presets = append(presets, Preset{u.at, kinds, u.presets[at].path, u.presets[at].at})
		}
	}
	return presets
}

func (u *upsert) loses(preset setField, possible kinds.Set) bool {
	if !u.ran || u.opaque || slices.ContainsFunc(u.touched, func(path []string) bool { return eval.Overlap(path, preset.path) }) {
		return false
	}
	if slices.ContainsFunc(possible.List, func(k kinds.Kind) bool { return library.IsImmutable(k.Group, k.Name, eval.FieldName(preset.path)) }) {
		return false
	}
	// Beside a mutate function that does its job, anything else is an initial value or a name.
	return preset.fromSpec || !slices.ContainsFunc(u.touched, func(path []string) bool { return path[0] != library.MetadataField })
}

func (r *presetRun) enter(s *eval.State, callee *flow.Frame, _ []*eval.Val, usual bool) bool {
	f := callee.Func
	switch {
	case r.leads[f]:
		r.entered[f] = true
		return true
	case len(s.Traces()) > 0 || f.IsLiteral():
		return usual
	case r.Reaches(f)&program.Writes != 0:
		return false
	}
	return usual || slices.ContainsFunc(f.Returns(), func(exit int) bool {
		results := callee.At(exit).Args()
		return len(results) > 0 && results[0].Type().Is(summary.Object)
	})
}

func mutating(s *eval.State) *upsert {
	if traces := s.Traces(); len(traces) > 0 {
		return traces[len(traces)-1].(*upsert)
	}
	return nil
}

func (r *presetRun) change(s *eval.State, at flow.Ref, address, value *eval.Val) {
	place, ok := address.Place()
	u := mutating(s)
	switch {
	case u == nil && ok:
		r.sets[place.Object] = append(r.sets[place.Object], setField{at: at, path: place.Path})
	case u == nil:
		r.sets[address] = append(r.sets[address], setField{at: at})
	case s.Load(address) == value:
	case ok && place.Object == u.object:
		u.touched = append(u.touched, place.Path)
	case address.IsPartOf(u.object) && address.X == u.object:
		u.touched = append(u.touched, []string{address.Name})
	case !r.Machine.IsLocal(address) || address.Unboxed() == u.object || address.IsPartOf(u.object):
		u.opaque = true
	}
}

func (r *presetRun) call(s *eval.State, call *eval.Call) {
	if u := mutating(s); u != nil && call.Role == library.None && !library.ReadsOnlyIdentity(call.At.Instr().Name) {
		u.handOver(s, call)
	}
	if call.Role != library.CreateOrUpdate {
		return
	}
	at := slices.IndexFunc(r.upserts, func(u *upsert) bool { return u.at == call.At && u.object == call.Object() })
	if at < 0 {
		at, r.upserts = len(r.upserts), append(r.upserts, &upsert{at: call.At, object: call.Object()})
	}
	u := r.upserts[at]
	u.ran = u.ran || call.Args[call.Func] == eval.Nil
	if s.Leave(u); !followsNotFound(s) {
		r.collect(s, u, s.Load(u.object), nil)
	}
}

// handOver takes a call that is not followed to change all that it is given.
func (u *upsert) handOver(s *eval.State, call *eval.Call) {
	u.opaque = u.opaque || call.At.Instr().Op == summary.CallValue
	for _, v := range s.Held(call.Args...) {
		if place, ok := v.Place(); ok && place.Object == u.object {
			u.touched = append(u.touched, place.Path)
		} else if v == u.object || v.IsPartOf(u.object) || u.object.IsPartOf(v) {
			u.opaque = true
		}
	}
}

func followsNotFound(s *eval.State) bool {
	return slices.ContainsFunc(s.Facts(), func(fact eval.Fact) bool {
		_, reason, ok := fact.Cond.ReasonTested()
		return ok && fact.Holds && reason == library.NotFound
	})
}

// collect adds the fields that were set in a value. Metadata is left out: labels and owners that are given once seldom change.
func (r *presetRun) collect(s *eval.State, u *upsert, value *eval.Val, path []string) {
	names, _ := value.Parts()
	for _, name := range names {
		if len(path) > 0 || isDesired(name) {
			r.collect(s, u, r.Machine.Select(value, name), append(slices.Clip(path), name))
		}
	}
	if len(names) > 0 || len(path) == 0 || value == eval.Nil {
		return
	}
	preset := setField{path: path, fromSpec: slices.ContainsFunc(s.Held(value), func(held *eval.Val) bool {
		return held.Mentions(func(v *eval.Val) bool { return v.Op == eval.Part && v.Name == library.SpecField })
	})}
	for _, set := range r.sets[u.object] {
		if eval.Overlap(set.path, path) {
			preset.at = set.at
		}
	}
	u.presets = append(u.presets, preset)
}

func (r *presetRun) returned(s *eval.State, at flow.Ref, _ []*eval.Val) {
	if u := mutating(s); u != nil && at.Frame.Caller == u.at {
		u.ran = true
		s.Erase(u)
	}
}

func (r *presetRun) reply(s *eval.State, call *eval.Call) {
	if u := mutating(s); u != nil && call.At == u.at {
		s.Erase(u)
	}
}
