// Package patches asks which lists a merge patch carries whole.
package patches

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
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

// List is a list that was computed from its old value, and that a merge patch with no lock replaces whole.
type List struct {
	// Base makes the patch, Edit changes the list, and Patch sends it.
	Base, Edit, Patch code.Step
	Top               *code.Frame
	Kind              kinds.Kind
	// Path leads from the object to the list, as in "Spec.Taints".
	Path string
	// InMetadata is set for finalizers and owner references.
	InMetadata bool
}

// Lists returns those of a controller.
func (m *Questions) Lists(c *controllers.Controller) []List {
	type key struct{ *controllers.Controller }
	return code.Memo(m.Code, key{c}, func() (lists []List) {
		for patch, tree := range code.Sites(c.Trees, library.Request) {
			base, ok := m.unlockedBase(patch)
			if !ok {
				continue
			}
			kind, known := m.Requests.KindsOf(patch).One()
			if !known {
				continue
			}
			byKey := library.Has(base.Instr().Name, library.MergesByKey)
			// save(old, node), with the copy made and the list changed by the caller
			snapshot := parts.Of(base.Arg(0)).Root
			if snapshot.Role() != library.DeepCopy {
				snapshot = parts.Of(patch.Subject()).Root
			}
			if snapshot.Role() != library.DeepCopy || !base.Frame.Within(snapshot.Frame) {
				snapshot = base
			}
			isDeferred := code.IsDeferred(patch, snapshot.Frame)
			m.eachEdit(snapshot.Frame, parts.Of(patch.Subject()), map[*program.Func]bool{}, func(edit flow.Ref, path string) {
				_, inStatus := parts.CutPath(path, "."+library.StatusField)
				_, inMetadata := parts.CutPath(path, parts.Metadata)
				isWhole := !byKey || kubernetes.LacksMergeKey(kind.Name, parts.Spell(path))
				isSent := (isDeferred || parts.MayPrecede(edit, patch)) && (snapshot == base || parts.MayPrecede(snapshot, edit))
				if isWhole && inStatus == patch.Library().Status && isSent {
					lists = append(lists, List{base, edit, patch, tree.Top, kind, parts.Spell(path), inMetadata})
				}
			})
		}
		return lists
	})
}

// unlockedBase returns the call that makes a request's patch, if that is a merge patch that cannot conflict.
func (m *Questions) unlockedBase(patch flow.Ref) (flow.Ref, bool) {
	call := patch.Library()
	if call.Verb != "patch" || call.Style != library.RuntimeClient || len(patch.Instr().Args) < 5 {
		return flow.Ref{}, false
	}
	bases := m.LocalOrigins(patch.Arg(3).Whole())
	if len(bases) != 1 || bases[0].Role() != library.MergeFrom {
		return flow.Ref{}, false
	}
	hasOptions := len(bases[0].Args()) > 1 && bases[0].Arg(1).Instr().Op != summary.Zero
	return bases[0].Ref, !hasOptions
}

// eachEdit visits the steps, in a frame and what it calls, that compute a list of an object from its old value.
func (m *Questions) eachEdit(frame *flow.Frame, object parts.Part, seen map[*program.Func]bool, visit func(flow.Ref, string)) {
	if seen[frame.Func] || frame.Func.Generated {
		return
	}
	seen[frame.Func] = true
	for at := range parts.Instructions(frame) {
		if list, ok := m.editedList(at); ok {
			if path, inObject := object.Holds(list); inObject {
				visit(at, path)
			}
		} else if at.Instr().IsCall() && at.Role() == library.None && mayEdit(at, object) {
			for _, callee := range m.Callees(at).Frames {
				m.eachEdit(callee, object, seen, visit)
			}
		}
	}
}

func mayEdit(call flow.Ref, object parts.Part) bool {
	return call.Instr().Op == summary.CallValue || slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool {
		_, holds := object.Holds(parts.Of(arg))
		return holds && arg.Instr().Type.Refers()
	})
}

func (m *Questions) editedList(at flow.Ref) (parts.Part, bool) {
	switch call := at.Library(); {
	case call.Role == library.ChangeFinalizer:
		return parts.Of(at.Arg(0)).InMetadata("Finalizers"), true
	case call.Role == library.SetOwner:
		return parts.Of(at.Subject()).InMetadata("OwnerReferences"), true
	case call.Role == library.SetCondition:
		return parts.Of(at.Arg(0)), true
	case call.Role == library.Setter && at.Arg(1).Instr().Type.Class == summary.Slice:
		return parts.Of(at.Arg(0)).InMetadata(call.Text), m.isFromField(at.Arg(1), summary.Field{Owner: library.ObjectMeta, Name: call.Text})
	case at.Instr().Op == summary.Store && at.Arg(1).Instr().Type.Class == summary.Slice:
		field, ok := parts.FieldOf(at.Arg(0))
		return parts.Of(at.Arg(0)), ok && m.IsAPIType(field.Owner) && m.isFromField(at.Arg(1), field)
	case at.Instr().Op == summary.Store: // node.Status.Conditions[i].Reason = reason
		element := parts.Of(at.Arg(0))
		if path, _, ok := strings.Cut(element.Path, parts.Element); ok && isInSlice(at.Arg(0)) {
			list := parts.Part{Root: element.Root, Path: path}
			return list, !isMadeBefore(list, at)
		}
	}
	return parts.Part{}, false
}

// isInSlice reports whether an address lies in an element of a list, and not in a copy of one.
func isInSlice(address flow.Ref) bool {
	for address.Instr().Op == summary.FieldAddr {
		address = address.Arg(0)
	}
	return address.Instr().Op == summary.IndexAddr
}

// isMadeBefore reports whether a function has put a new list in place before it fills an element.
func isMadeBefore(list parts.Part, edit flow.Ref) bool {
	for at := range parts.Instructions(edit.Frame) {
		if at.Instr().Op == summary.Store && edit.Frame.Func.Dominates(at.Index, edit.Index) {
			if _, holds := parts.Of(at.Arg(0)).Holds(list); holds && parts.Of(at.Arg(0)).Path != "" {
				return true
			}
		}
	}
	return false
}

// IsShared reports whether Kubernetes itself changes the list too.
func (l List) IsShared() bool {
	return l.Kind.IsBuiltIn() && kubernetes.IsSharedList(l.Kind.Name, l.Path)
}

// isFromField reports whether a list keeps elements of the field's old value.
func (m *Questions) isFromField(list flow.Ref, field summary.Field) bool {
	isField := func(at flow.Ref) bool {
		read, _ := parts.FieldOf(at)
		return read == field
	}
	if own, _ := parts.FieldOf(list); own == field {
		return false // taken whole from the wanted object
	}
	if parts.DependsOn(list, isField) {
		return true
	}
	return slices.ContainsFunc(m.LocalOrigins(list.Select(flow.Elem)), func(origin flow.Origin) bool {
		return !origin.Path.Empty() && slices.Contains(origin.Path.Fields(), field.Name)
	})
}

// OtherWriter asks whether another controller of the program changes the same list.
func (m *Questions) OtherWriter(c *controllers.Controller, list List) question.Answer {
	isPrimary := func(c *controllers.Controller) bool {
		primary, known := c.Primary()
		return known && primary.Is(list.Kind)
	}
	for _, other := range m.Controllers.All() {
		if other == c || slices.Equal(code.Tops(other.Trees), code.Tops(c.Trees)) {
			continue
		}
		for write := range code.Sites(other.Trees, library.Request) {
			call := write.Library()
			// Controllers that share a base, and its write of their one primary kind, have shared out its objects.
			if write.Site() == list.Patch.Site() && isPrimary(c) && isPrimary(other) && list.Patch.Library().Status {
				continue
			}
			if call.Verb != "update" && call.Verb != "patch" || call.Arg == 0 || !m.Requests.KindsOf(write).Has(list.Kind) {
				continue
			}
			for _, edit := range slices.Backward(m.editsSavedBy(write)) {
				isSent := (parts.Part{Path: edit.path}).InStatus() == call.Status
				if isSent && parts.Spell(edit.path) == list.Path && m.mayDiffer(list.Edit, edit.at) {
					return question.Yes(edit.at)
				}
			}
		}
	}
	return question.No
}

// listEdit is a step that computes the list at a path of an object from its old value.
type listEdit struct {
	at   flow.Ref
	path string
}

// editsSavedBy lists such steps for the object of a write.
func (m *Questions) editsSavedBy(write flow.Ref) []listEdit {
	object := parts.Of(write.Subject())
	type key struct{ parts.Part }
	return code.Memo(m.Code, key{object}, func() (edits []listEdit) {
		m.eachEdit(object.Root.Frame, object, map[*program.Func]bool{}, func(at flow.Ref, path string) {
			edits = append(edits, listEdit{at, path})
		})
		return edits
	})
}

// mayDiffer reports whether two edits may change a list in different ways.
func (m *Questions) mayDiffer(a, b flow.Ref) bool {
	if a.Role() == library.ChangeFinalizer && b.Role() == library.ChangeFinalizer {
		ours, _ := m.Strings(a.Arg(1).Whole())
		theirs, _ := m.Strings(b.Arg(1).Whole())
		return len(ours) > 0 && len(theirs) > 0 && !slices.Contains(theirs, ours[0])
	}
	// Two runs of one defaulter agree, but a helper for finalizers or conditions is told which to set.
	return a.Site() != b.Site() || a.Role() == library.SetCondition || a.Role() == library.Setter
}
