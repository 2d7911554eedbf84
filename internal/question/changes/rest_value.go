package changes

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
)

// This file tells which values in a status are new in each reconcile.

// newIn finds the part of a status that is most certainly new.
func (r *restRun) newIn(s *eval.State, value, before *eval.Val, field Field) (found StatusWrite) {
	names, _ := value.Parts()
	for _, name := range names {
		inner := append(slices.Clip(field), name)
		part := r.newIn(s, r.Machine.Select(value, name), r.Machine.Select(before, name), inner)
		if part.Value > found.Value {
			found = part
		}
	}
	// Paths that each hold the time have been merged.
	isMerged := value.Op == eval.Unknown && !value.Ref.Valid() && value.Is(eval.Clock)
	isMergedTime := isMerged && slices.ContainsFunc(r.timed, func(f Field) bool { return eval.Overlap(f, field) })
	switch value = value.Original(); {
	case len(names) > 0:
		return found
	case slices.Contains(s.Traces(), any(grownOnce(field.String()))):
	case r.grows(s, value, field):
		return StatusWrite{Value: Counter, Field: field}
	case value.Op == eval.Const && before.Op == eval.Const && value != before:
		return StatusWrite{Value: Alternation, Field: field}
	case s.IsTimeOfDay(value) || isMergedTime:
		return StatusWrite{Value: Timestamp, Field: field}
	case !s.IsRewritten(value):
		return StatusWrite{Value: r.newInConditions(value, before.Original()), Field: field}
	}
	return found
}

// grows reports whether a value is what the server had in the same field, with something added.
func (r *restRun) grows(s *eval.State, value *eval.Val, field Field) bool {
	added := false
	for {
		isAppend := value.Op == eval.List && !s.IsRewritten(value)
		isSum := value.Op == eval.Term && value.Name == "+" && value.Y.Op == eval.Const
		if !isAppend && !isSum {
			break
		}
		value, added = value.X.Original(), true
	}
	place, ok := value.Place()
	return added && ok && slices.Equal(place.Path, field) && place.Object == r.stored
}

// grownOnce is the trace of a path that has added to a field, as the next reconcile will not.
type grownOnce string

// conditionsSet lists what meta.SetStatusCondition has put into a list, the last first, and returns what that began as.
func conditionsSet(list *eval.Val) (set []*eval.Val, first *eval.Val) {
	for ; list.Op == eval.Term && library.Lookup(list.Name).Role == library.SetCondition; list = list.X {
		set = append(set, list.Y)
	}
	return set, list
}

// newInConditions finds a condition that has another status than it had earlier in the same reconcile, or that
// is added anew. The library then gives it the present time.
func (r *restRun) newInConditions(list, before *eval.Val) (found NewValue) {
	now, first := conditionsSet(list)
	written, _ := conditionsSet(before)
	last := func(set []*eval.Val, like *eval.Val) *eval.Val {
		isSame := func(c *eval.Val) bool {
			return r.Machine.Select(c, conditionKey) == r.Machine.Select(like, conditionKey)
		}
		if at := slices.IndexFunc(set, isSame); at >= 0 {
			return set[at]
		}
		return nil
	}
	differ := func(a, b *eval.Val, field string) bool {
		return b != nil && r.Machine.Equal(r.Machine.Select(a, field), r.Machine.Select(b, field)) == eval.Nil
	}
	for i, condition := range now {
		switch old := last(written, condition); {
		case condition.Op != eval.With || last(now, condition) != condition:
		case differ(condition, old, library.StatusField), differ(condition, old, "Reason"):
			return Alternation
		case first == eval.Nil, differ(condition, last(now[i+1:], condition), library.StatusField):
			found = Timestamp
		}
	}
	return found
}

// conditionKey is the field by which Kubernetes tells the conditions of a list apart.
const conditionKey = "Type"

// stamped is the topic of the note that holds a list of the status with the time in one of its elements.
const stamped = "stamped"

// stamp follows a store to an element of a list: conditions[i] = metav1.Condition{LastTransitionTime: now}.
func (r *restRun) stamp(s *eval.State, at flow.Ref, list Field, value *eval.Val) {
	isTime, seen := r.stamps[at]
	if r.stamps[at] = s.IsTimeOfDay(value) && (isTime || !seen); r.stamps[at] && r.mark(s, at) {
		r.stampedList = list
		s.Remember(eval.Note{Topic: stamped, At: at})
	} else {
		s.Forget(nil, stamped) // it may put the old time back
	}
}

func isElement(path []string) bool { return len(path) > 0 && strings.HasPrefix(path[0], "[") }
