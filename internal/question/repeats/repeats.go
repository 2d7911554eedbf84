// Package repeats asks what keeps a reconcile from creating the same thing again.
package repeats

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Create is a request with which a reconcile creates an object that the server stores.
type Create struct {
	At   code.Step
	Top  *code.Frame
	Kind kinds.Kind

	tree *flow.Tree
}

// Creates lists those of a controller whose kind is known.
func (m *Questions) Creates(c *controllers.Controller) (creates []Create) {
	for at, tree := range code.Sites(c.Trees, library.Request) {
		if _, ok := requests.Creates(at); !ok {
			continue
		}
		if kind, ok := m.Requests.KindsOf(at).One(); ok && !kind.IsEvent() && !kind.IsReview() {
			creates = append(creates, Create{at, tree.Top, kind, tree})
		}
	}
	return creates
}

// metadata lists the values that a field of the new object's metadata is given.
func (m *Questions) metadata(c Create, field string) (origins []flow.Origin) {
	objects := m.Origins(c.At.Subject().Whole())
	for _, origin := range m.AllOrigins(c.At.Subject().Select(flow.Field(library.MetadataField), flow.Field(field))) {
		// A field of another variable may have been filled by a read.
		isOther := origin.Op() == summary.Alloc && !slices.ContainsFunc(objects, func(o flow.Origin) bool { return o.Ref == origin.Ref })
		if isOther || !origin.IsUnset() {
			origins = append(origins, origin)
		}
	}
	for _, object := range objects {
		for at := range parts.Instructions(object.Frame) {
			if call := at.Library(); call.Role == library.Setter && call.Text == field && parts.Local(at.Arg(0)).Root == object.Ref {
				origins = append(origins, m.Origins(at.Arg(1).Whole())...)
			}
		}
	}
	return origins
}

// NewName asks whether the object may get another name each time. The witness is where that comes from.
func (m *Questions) NewName(c Create) question.Answer {
	names := m.metadata(c, "Name")
	seen := map[code.Site]bool{}
	for _, name := range names {
		if source := m.randomIn(name, seen); source.Valid() {
			return question.Yes(source)
		}
	}
	for _, prefix := range m.metadata(c, "GenerateName") {
		for step := range prefix.Route() {
			in := step.Instr()
			sets := slices.Contains(in.Fields, "GenerateName") || in.Op == summary.Store && step.Arg(0).Instr().Name == "GenerateName"
			if sets && len(names) == 0 {
				return question.Yes(step)
			}
		}
		if len(names) == 0 && prefix.Path.Empty() {
			return question.Yes(c.At)
		}
	}
	return question.No
}

// randomIn returns the random call that a string is made from, if there is one.
func (m *Questions) randomIn(origin flow.Origin, seen map[code.Site]bool) flow.Ref {
	in := origin.Instr()
	if seen[origin.Site()] || len(origin.Path.Fields()) > 0 || origin.Role() == library.Getter {
		return flow.Ref{}
	}
	seen[origin.Site()] = true
	if library.Has(in.Name, library.Random) && in.IsCall() {
		return origin.Ref
	}
	if in.Op == summary.Make { // b[i] = letters[rand.Intn(len(letters))]
		for at := range parts.Instructions(origin.Frame) {
			if at.Instr().IsCall() && library.Has(at.Instr().Name, library.Random) {
				return at
			}
		}
	}
	if in.Op != summary.BinOp && in.Op != summary.Call {
		return flow.Ref{}
	}
	for _, arg := range origin.Args() {
		value := arg.Whole()
		if t := arg.Instr().Type; t.Class == summary.Slice && t.Elem.Class != summary.Number {
			value = arg.Select(flow.Elem)
		} else if t.Class != summary.Slice && t.Refers() {
			continue
		}
		for _, input := range m.Origins(value) {
			if source := m.randomIn(input, seen); source.Valid() {
				return source
			}
		}
	}
	return flow.Ref{}
}

// HasFixedName reports whether the code gives the object a name, and none that is generated.
func (m *Questions) HasFixedName(c Create) bool {
	return len(m.metadata(c, "Name")) > 0 && len(m.metadata(c, "GenerateName")) == 0 && m.NewName(c).IsNo()
}

// Lookups lists the requests on the same kind, or on one that is not known, that may come before the Create.
func (m *Questions) Lookups(c Create) (lookups []code.Step) {
	for at := range code.Sites([]*flow.Tree{c.tree}, library.Request, library.StoreRead) {
		if at == c.At || at.Library().Verb == "create" || !parts.MayPrecede(at, c.At) {
			continue
		}
		if at.Role() == library.StoreRead {
			lookups = append(lookups, at)
		} else if asked := m.Requests.KindsOf(at); asked.Open || asked.Has(c.Kind) {
			lookups = append(lookups, at)
		}
	}
	return lookups
}

// Source says what answers a lookup, if it is a List of the kind.
func (m *Questions) Source(c Create, lookup code.Step) (source requests.Source, isList bool) {
	if lookup.Library().Verb != "list" || !m.Requests.KindsOf(lookup).Has(c.Kind) {
		return requests.UnknownSource, false
	}
	return m.Managers.ReadSource(lookup, c.Kind), true
}

// Remembers asks whether the code around a Create waits for the cache to show the object, or keeps
// a record of it in memory, as expectations do.
func (m *Questions) Remembers(c Create) question.Answer {
	for _, step := range c.At.Chain(c.Top) {
		for _, index := range step.Frame.Func.Notable {
			at := step.Frame.At(index)
			if at == step || !at.Instr().IsCall() {
				continue
			}
			if at.Role() == library.Poll && step.Frame.Func.Precedes(step.Index, index) {
				return question.Yes(at)
			}
			for _, callee := range m.Callees(at).Frames {
				reaches := m.Reaches(callee.Func)
				waits := reaches&program.Waits != 0 && reaches&program.Writes == 0 && step.Frame.Func.Precedes(step.Index, index)
				if waits || reaches&program.Writes == 0 && !worksOnData(at) && m.keepsRecord(callee.Func) {
					return question.Yes(at)
				}
			}
		}
	}
	return question.No
}

// worksOnData reports whether a call has some other job than a record has: it returns more than a yes, a no or
// an error, or is given objects without being the method of a field, as r.expectations.Expect(pod) is.
func worksOnData(call flow.Ref) bool {
	isData := func(t *summary.Type) bool { return t.Refers() && !t.IsError() }
	isObject := func(arg flow.Ref) bool { return arg.Instr().Type.Is(summary.Object) }
	return slices.ContainsFunc(call.Instr().Type.Results(), isData) ||
		slices.ContainsFunc(call.Args(), isObject) && parts.Local(call.Arg(0)).Path == ""
}

func (m *Questions) keepsRecord(f *program.Func) bool {
	return code.Memo(m.Code, struct{ keepsRecord *program.Func }{f}, func() bool {
		return code.AnyInstr(m.Reachable(f), func(caller *program.Func, in *summary.Instr) bool {
			if !in.IsCall() {
				return false
			}
			// A set in a local variable is no record.
			keeps := library.Has(in.Name, library.Holder) && parts.Local(m.Root(caller).At(in.Args[0])).Path != ""
			return keeps || library.Has(in.Name, library.Lock) || library.Lookup(in.Name).Role == library.StoreRead
		})
	})
}

// StatusGuard asks whether a status decides that the object is created, and is written only afterwards.
// The witness is that write.
func (m *Questions) StatusGuard(c Create) question.Answer {
	readsStatus := func(input flow.Ref) bool {
		_, inStatus := parts.CutPath(parts.Of(input).Path, "."+library.StatusField)
		return inStatus && input.Instr().Op == summary.Load
	}
	if !slices.ContainsFunc(c.At.GuardsFrom(c.Top), func(g flow.Guard) bool { return parts.DependsOn(g.Cond(), readsStatus) }) {
		return question.No
	}
	answer := question.No
	for at := range code.Sites([]*flow.Tree{c.tree}, library.Request) {
		switch {
		case !at.Library().Status:
		case code.RunsBefore(at, c.At):
			return question.No
		case answer.IsNo() && parts.MayPrecede(c.At, at):
			answer = question.Yes(at)
		}
	}
	return answer
}

// RunsEachTime reports whether nothing but a failure or a deletion keeps a reconcile from the Create.
func (m *Questions) RunsEachTime(c Create) bool {
	isAboutDeletion := func(input flow.Ref) bool {
		field, _ := parts.FieldOf(input)
		return field == summary.Field{Owner: library.ObjectMeta, Name: "DeletionTimestamp"}
	}
	return c.At.Frame.Blocks(c.Top) && !slices.ContainsFunc(c.At.GuardsFrom(c.Top), func(guard flow.Guard) bool {
		goesOn := guard.TestsError() && (guard.Cond().Instr().Name == "==") == (guard.Taken == 0)
		isFound := guard.Cond().Role() == library.TestError && guard.Taken == 1
		// A range whose body always returns is no loop.
		iterates := guard.IsLoopTest() || guard.Cond().Instr().Op == summary.Extract && guard.Cond().Arg(0).Instr().Op == summary.Next
		return !goesOn && !isFound && !iterates && !parts.DependsOn(guard.Cond(), isAboutDeletion)
	})
}

// FailsIfExists asks whether AlreadyExists from a Create always ends the reconcile with that error.
func (m *Questions) FailsIfExists(c Create) question.Answer {
	handled := false
	outcomes := m.Machine.Resume(m.Machine.Begin(eval.Query{Smooth: true, Call: func(_ *eval.State, call *eval.Call) {
		if call.At == c.At {
			call.Fail = m.Machine.Error(library.AlreadyExists)
		} else if call.Verb == "delete" {
			handled = true
		}
	}}), c.At, c.Top)
	if m.Machine.Cut {
		return question.Unknown(c.At, "the rest of the reconcile could not be followed to its end")
	}
	return question.Whether(!handled && code.Every(outcomes, func(o eval.Outcome) bool { return o.Err().Is(eval.Injected) && o.IsSet(o.Err()) }))
}
