package finalizers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

const (
	finalizersField = "Finalizers"
	deletionField   = "DeletionTimestamp"
)

// isEdit reports whether an instruction changes the finalizers of an object.
func isEdit(f *program.Func, index int) bool {
	if in := &f.Instrs[index]; in.Op == summary.Store {
		return isMetadata(&f.Instrs[in.Args[0]], finalizersField)
	}
	call := f.Library(index)
	return call.Role == library.ChangeFinalizer || call.Role == library.Setter && call.Text == finalizersField
}

// readsDeletion reports whether an instruction reads the deletion timestamp of an object.
func readsDeletion(f *program.Func, index int) bool {
	call := f.Library(index)
	return isMetadata(&f.Instrs[index], deletionField) || call.Role == library.Getter && call.Text == deletionField
}

func isMetadata(in *summary.Instr, field string) bool {
	return in.Name == field && in.Owner == library.ObjectMeta
}

// change is what an edit does to the list of finalizers.
type change struct {
	// adds is set if it adds the finalizer name. Any other edit may remove one.
	adds bool
	name flow.Value
	// onlyExtends is set if it stores an object's list with more appended, and nothing cut out.
	onlyExtends bool
	// appends make the list that it stores.
	appends []flow.Origin
}

func (m *Questions) changeBy(edit flow.Ref) change {
	if call := edit.Library(); call.Role == library.ChangeFinalizer {
		return change{adds: call.Text == "add", name: edit.Arg(1).Whole()}
	}
	type key struct{ flow.Ref }
	return code.Memo(m.Code, key{edit}, func() (c change) {
		list := edit.Arg(1)
		origins := m.LocalOrigins(list.Whole())
		c.appends = slices.DeleteFunc(slices.Clone(origins), func(o flow.Origin) bool { return o.Op() != summary.Builtin })
		// append(list[:i], list[i+1:]...) removes one.
		keepsAll := func(o flow.Origin) bool { return o.Arg(0).Instr().Op != summary.Convert }
		// all := desired.GetFinalizers(); for _, f := range current.GetFinalizers() { all = append(all, f) }
		isWholeList := func(o flow.Origin) bool { return o.Role() == library.Getter }
		c.onlyExtends = code.Every(c.appends, keepsAll) && slices.ContainsFunc(origins, isWholeList)

		// for _, f := range widget.Finalizers { kept = append(kept, f) } only keeps some.
		if slices.ContainsFunc(c.appends, func(o flow.Origin) bool { return len(o.Loops()) > 0 }) {
			return c
		}
		more := insertedInto(list)
		for _, origin := range c.appends {
			if keepsAll(origin) && !more.Valid() && origin.Arg(1).Instr().Op == summary.Convert {
				more = origin.Arg(1)
			}
		}
		if isWrittenOut(list) {
			more = list
		}
		if c.adds = more.Valid(); c.adds {
			c.name = more.Select(flow.Elem)
		}
		return c
	})
}

// isWrittenOut reports whether a list is a literal with something in it: []string{finalizer}
func isWrittenOut(list flow.Ref) bool {
	if list.Instr().Op != summary.Convert || list.Arg(0).Instr().Op != summary.Alloc {
		return false
	}
	return parts.DependsOn(list, func(input flow.Ref) bool { return input.Instr().Type.Class == summary.String })
}

// insertedInto returns the names that are inserted into the set that a list is made from, if nothing is taken out:
//
//	set.Insert(finalizer)
//	widget.Finalizers = sets.List(set)
func insertedInto(list flow.Ref) (names flow.Ref) {
	if list.Instr().Op != summary.Call || len(list.Args()) != 1 || list.Arg(0).Instr().Type.Class != summary.Map {
		return names
	}
	for _, use := range code.Users(list.Arg(0)) {
		switch in := use.Instr(); {
		case use == list || in.Type.Class == summary.Bool || !use.Frame.Func.Precedes(use.Index, list.Index):
		case library.Has(in.Name, library.Holder):
			names = use.Arg(-1)
		default:
			return flow.Ref{}
		}
	}
	return names
}

// DecidesWhatStays reports whether a step runs in the loop that collects the finalizers which a removal keeps.
func (r *Reconcile) DecidesWhatStays(step, removal *Step) bool {
	// if err := cleanUp(f); err != nil { kept = append(kept, f) }
	return slices.ContainsFunc(r.m.changeBy(removal.At).appends, func(keep flow.Origin) bool {
		call, _ := code.Parting(step.At, keep.Ref)
		runsStep := func(loop program.Loop) bool { return loop.Contains(int(call.Instr().Block)) }
		return call.Frame == keep.Frame && slices.ContainsFunc(keep.Loops(), runsStep)
	})
}

// Name returns the finalizer that an edit adds, if that is one constant.
func (m *Questions) Name(add code.Step) (string, bool) {
	names, all := m.Strings(m.changeBy(add).name)
	if names = code.Unique(names); !all || len(names) != 1 {
		return "", false
	}
	return names[0], true
}

// kindsAt returns the kinds of the object that a value is, or lies in.
func (m *Questions) kindsAt(value flow.Ref) kinds.Set {
	for {
		switch op := value.Instr().Op; {
		case value.Type().Is(summary.Object):
			return m.Kinds.Of(value.Whole())
		case op == summary.FieldAddr, op == summary.FieldValue, op == summary.Load, op == summary.Box,
			value.Role() == library.PassThrough:
			value = value.Arg(0)
		case parts.Passed(value).Valid():
			value = parts.Passed(value)
		default:
			return kinds.Set{Open: true}
		}
	}
}

// mentions is what a function itself does with finalizers and deletion.
type mentions struct {
	edits         []int
	readsDeletion bool
}

func (m *Questions) mentionsIn(f *program.Func) mentions {
	return code.Memo(m.Code, struct{ finalizersIn *program.Func }{f}, func() (found mentions) {
		for index := range f.Instrs {
			if isEdit(f, index) {
				found.edits = append(found.edits, index)
			}
			found.readsDeletion = found.readsDeletion || readsDeletion(f, index)
		}
		return found
	})
}

// edits lists every change to finalizers in the program, with no calling context.
func (m *Questions) edits() []flow.Ref {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (edits []flow.Ref) {
		for _, pkg := range m.Packages {
			for _, f := range pkg.Funcs {
				for _, index := range m.mentionsIn(f).edits {
					edits = append(edits, m.Root(f).At(index))
				}
			}
		}
		return edits
	})
}

// MayRemove reports whether an edit may remove the finalizer of that name.
func (m *Questions) MayRemove(edit code.Step, name string) bool {
	c := m.changeBy(edit)
	if c.adds {
		return isWrittenOut(edit.Arg(1)) && !m.isNamed(c, name)
	}
	if !c.name.Valid() {
		return true
	}
	names, all := m.Strings(c.name)
	return !all || len(names) == 0 || slices.Contains(names, name)
}

func (m *Questions) isNamed(c change, name string) bool {
	names, _ := m.Strings(c.name)
	return slices.Contains(names, name)
}

// Removal asks whether any of the program may remove a finalizer from an object of the kind.
func (m *Questions) Removal(kind kinds.Kind, name string) question.Answer {
	for _, edit := range m.edits() {
		if !m.MayRemove(edit, name) {
			continue
		}
		if edited := m.kindsAt(edit.Arg(0)); edited.Open || edited.Has(kind) {
			return question.Yes(edit)
		}
	}
	return m.otherUse(name)
}

// otherUse asks whether a finalizer's name goes to code that is not known, which may remove it, or the
// program has the text of a patch to finalizers.
func (m *Questions) otherUse(name string) (use question.Answer) {
	m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
		if in.Op != summary.Const || use.IsYes() {
			return
		}
		if kubernetes.PatchesFinalizers(in.Name) {
			use = question.Yes(m.Root(f).At(index))
		} else if in.Name == name {
			uses := m.Follow(flow.Spread{Passes: passesNothing}, m.Root(f).At(index))
			if at := slices.IndexFunc(uses, m.leavesProgram); at >= 0 {
				use = question.Yes(uses[at].At)
			}
		}
	})
	return use
}

func passesNothing(flow.Ref) bool { return false }

func (m *Questions) leavesProgram(use *flow.Use) bool {
	in := use.At.Instr()
	// slices.Contains(widget.Finalizers, finalizer) removes nothing.
	isUnknownCall := in.IsCall() && use.At.Role() == library.None && !library.IsCore(in.Name) &&
		len(m.Callees(use.At).Frames) == 0
	// config.WithFinalizers(finalizer): any later apply without it removes it.
	isApplied := in.IsCall() && in.Type.Is(summary.ApplyConfiguration)
	return isUnknownCall || isApplied || in.Op == summary.Composite && in.Fields != nil
}
