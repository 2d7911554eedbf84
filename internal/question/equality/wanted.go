package equality

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// Built returns the place where code makes one of the operands' quantities, while the other operand is not made so.
func (m *Questions) Built(c Comparison) (code.Step, bool) {
	if wanted, ok := m.wanted(c); ok {
		for _, source := range m.LocalSources(wanted.Whole(), nil) {
			if library.Has(source.Instr().Name, library.MakesQuantity) {
				return source.Ref, true
			}
		}
	}
	return code.Step{}, false
}

// Written returns the place where one of the operands' quantities is taken from a custom resource, which keeps
// what its author wrote, while the other operand has been through the server.
func (m *Questions) Written(c Comparison) (code.Step, bool) {
	if wanted, ok := m.wanted(c); ok {
		for _, origin := range m.AllOrigins(wanted.Whole()) {
			kind, isObject := m.Kinds.OfType(origin.Type())
			if isObject && !kind.IsBuiltIn() && slices.Contains(origin.Path.Fields(), library.SpecField) {
				return origin.Ref, true
			}
		}
	}
	return code.Step{}, false
}

// wanted returns the one operand that is not part of an object from the cluster, if the other is.
func (m *Questions) wanted(c Comparison) (flow.Ref, bool) {
	first, second := m.isStored(c.Operands[0]), m.isStored(c.Operands[1])
	if first {
		return c.Operands[1], !second
	}
	return c.Operands[0], second
}

func (m *Questions) isStored(value flow.Ref) bool {
	var isReadInto func(object flow.Ref) bool
	isReadInto = func(object flow.Ref) bool {
		return slices.ContainsFunc(code.Users(object), func(use flow.Ref) bool {
			return use.Library().IsRead() || use.Role() == library.CreateOrUpdate || use.Instr().Op == summary.Box && isReadInto(use)
		})
	}
	return slices.ContainsFunc(m.AllOrigins(value.Whole()), func(origin flow.Origin) bool {
		if fields := origin.Path.Fields(); len(fields) == 0 || origin.Library().IsRead() {
			return origin.Library().IsRead()
		}
		// The spec of a custom resource is what is wanted, although it was read too.
		kind, ok := m.Kinds.OfType(origin.Type())
		return ok && kind.IsBuiltIn() && isReadInto(origin.Ref)
	})
}

// MissingDefault returns a field that the server fills in, and the literal in which just one of the operands leaves it out.
func (m *Questions) MissingDefault(c Comparison) (field string, literal code.Step, ok bool) {
	t := c.Operands[0].Type()
	defaults := kubernetes.DefaultsIn(namedIn(t))
	if defaults == nil || c.passesOverFields() {
		return "", literal, false
	}
	wanted, ok := m.wanted(c)
	if !ok || m.isFilledIn(wanted, c.At) {
		return "", literal, false
	}
	value := wanted.Whole()
	if t.Class == summary.Slice {
		value = value.Select(flow.Elem)
	}
	for _, filled := range defaults {
		if literal = m.leavesOut(value, filled); literal.Valid() {
			return filled.Name, literal, true
		}
	}
	return "", literal, false
}

// leavesOut returns the literal that leaves a field of a value unset, if nothing sets it.
func (m *Questions) leavesOut(value flow.Value, filled kubernetes.Default) (literal flow.Ref) {
	if len(m.RemoteStores(filled.Field)) > 0 {
		return literal // the program has a defaulter, or copies the stored value
	}
	for _, name := range filled.Path {
		value = value.Select(flow.Field(name))
	}
	origins := m.AllOrigins(value)
	at := slices.IndexFunc(origins, func(o flow.Origin) bool {
		return o.Op() == summary.Composite && o.Instr().Owner == filled.Owner
	})
	if at < 0 || !code.Every(origins, flow.Origin.IsUnset) {
		return literal
	}
	return origins[at].Ref
}

// isFilledIn reports whether the object that a value lies in has been through a request, such as a
// dry run, or through code that is not known.
func (m *Questions) isFilledIn(value, before flow.Ref) bool {
	root := parts.Local(value).Root
	for at := range parts.Instructions(before.Frame) {
		if !at.Instr().IsCall() || !before.Frame.Func.Precedes(at.Index, before.Index) {
			continue
		}
		isUnknown := at.Role() == library.None && len(m.Callees(at).Frames) == 0 && !library.ReadsOnlyIdentity(at.Instr().Name)
		sends := at.Role() == library.Request && at.Library().Verb != "create" || at.Role() == library.CreateOrUpdate
		isGiven := func(arg flow.Ref) bool { return parts.Local(arg) == parts.Part{Root: root} }
		if (isUnknown || sends) && slices.ContainsFunc(at.Args(), isGiven) {
			return true
		}
	}
	return false
}
