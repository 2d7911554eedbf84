package finalizers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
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

// added returns the finalizer that an edit adds. Any other edit may remove one.
func (m *Questions) added(edit flow.Ref) (name flow.Value, adds bool) {
	if call := edit.Library(); call.Role == library.ChangeFinalizer {
		return edit.Arg(1).Whole(), call.Text == "add"
	}
	appends := m.appendsTo(edit)
	// for _, f := range widget.Finalizers { kept = append(kept, f) } only keeps some.
	if slices.ContainsFunc(appends, func(at flow.Origin) bool { return len(at.Loops()) > 0 }) {
		return flow.Value{}, false
	}
	for _, origin := range appends {
		// append(list[:i], list[i+1:]...) removes one.
		if list := origin.Arg(0).Instr(); list.Op != summary.Convert && origin.Arg(1).Instr().Op == summary.Convert {
			return origin.Arg(1).Select(flow.Elem), true
		}
	}
	return flow.Value{}, false
}

// appendsTo lists the appends that make the list which an edit stores.
func (m *Questions) appendsTo(edit flow.Ref) []flow.Origin {
	type key struct{ flow.Ref }
	return code.Memo(m.Code, key{edit}, func() []flow.Origin {
		return slices.DeleteFunc(m.LocalOrigins(edit.Arg(1).Whole()), func(o flow.Origin) bool { return o.Op() != summary.Builtin })
	})
}

// onlyExtends reports whether an edit stores an object's list with more appended, and nothing cut out.
func (m *Questions) onlyExtends(edit flow.Ref) bool {
	if edit.Role() == library.ChangeFinalizer {
		return false
	}
	// all := desired.GetFinalizers(); for _, f := range current.GetFinalizers() { all = append(all, f) }
	isWholeList := func(o flow.Origin) bool { return o.Role() == library.Getter }
	keepsAll := func(o flow.Origin) bool { return o.Arg(0).Instr().Op != summary.Convert }
	return code.Every(m.appendsTo(edit), keepsAll) && slices.ContainsFunc(m.LocalOrigins(edit.Arg(1).Whole()), isWholeList)
}

// DecidesWhatStays reports whether a step runs in the loop that collects the finalizers which a removal keeps.
func (r *Reconcile) DecidesWhatStays(step, removal *Step) bool {
	if removal.At.Role() == library.ChangeFinalizer {
		return false
	}
	// if err := cleanUp(f); err != nil { kept = append(kept, f) }
	return slices.ContainsFunc(r.m.appendsTo(removal.At), func(keep flow.Origin) bool {
		call, _ := code.Parting(step.At, keep.Ref)
		runsStep := func(loop program.Loop) bool { return loop.Contains(int(call.Instr().Block)) }
		return call.Frame == keep.Frame && slices.ContainsFunc(keep.Loops(), runsStep)
	})
}

// Name returns the finalizer that an edit adds, if that is one constant.
func (m *Questions) Name(add code.Step) (string, bool) {
	value, _ := m.added(add)
	names, all := m.Strings(value)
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

// Removal asks whether any of the program may remove a finalizer from an object of the kind.
func (m *Questions) Removal(kind kinds.Kind, name string) question.Answer {
	for _, edit := range m.edits() {
		if _, adds := m.added(edit); adds {
			continue
		}
		if edit.Role() == library.ChangeFinalizer {
			if names, all := m.Strings(edit.Arg(1).Whole()); all && len(names) > 0 && !slices.Contains(names, name) {
				continue
			}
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

// Protects asks whether the program has a finalizer or a webhook that may keep objects of a kind for as long as
// a reconciled object needs them. A finalizer that goes without a look at the reconciled kind does not.
func (r *Reconcile) Protects(kind kinds.Kind) question.Answer {
	holders := slices.DeleteFunc(slices.Clone(r.m.Reconciles()), func(other *Reconcile) bool { return !other.Kind.Is(kind) })
	for _, edit := range r.m.edits() {
		if _, adds := r.m.added(edit); !adds {
			continue
		}
		held := r.m.kindsAt(edit.Arg(0))
		isRunBy := func(other *Reconcile) bool { return r.m.Controllers.RunBy(other.Controller)[edit.Frame.Func] }
		if held.Has(kind) && (!slices.ContainsFunc(holders, isRunBy) || slices.ContainsFunc(holders, r.mayBeAwaitedBy)) {
			return question.Yes(edit)
		}
	}
	return r.m.vetoesDeletion(kind)
}

// vetoesDeletion asks whether a webhook reads other objects before it lets one of the kind be deleted.
func (m *Questions) vetoesDeletion(kind kinds.Kind) question.Answer {
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if _, method := summary.SplitName(f.Name); method != library.ValidateDelete || m.Reaches(f)&program.Reads == 0 {
				continue
			}
			for at := range parts.Instructions(m.Root(f)) {
				if admitted, ok := m.Kinds.OfType(at.Type()); ok && admitted.Is(kind) {
					return question.Yes(at)
				}
			}
		}
	}
	return question.No
}

func (r *Reconcile) mayBeAwaitedBy(holder *Reconcile) bool {
	for at := range code.Sites([]*flow.Tree{holder.tree}, library.Request) {
		if at.Library().Verb == "list" && r.mayBePrimary(r.m.Requests.KindsOf(at)) {
			return true
		}
	}
	// It may count its dependents in memory, or in its status.
	isFed := func(w *controllers.Watch) bool { return w.Role != controllers.Owns }
	waits := func(exit Exit) bool { return !exit.FindsNothing && parts.DependsOn(exit.At.Arg(0), readsStatus) }
	return slices.ContainsFunc(holder.Controller.WatchesOf(r.Kind), isFed) || slices.ContainsFunc(holder.Exits(), waits)
}

func readsStatus(value flow.Ref) bool { return parts.Local(value).InStatus() }
