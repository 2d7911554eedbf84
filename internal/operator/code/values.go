package code

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// OriginsOfAll lists the origins of each value in turn.
func (m *Code) OriginsOfAll(values []flow.Value) (origins []flow.Origin) {
	for _, value := range values {
		origins = append(origins, m.Origins(value)...)
	}
	return origins
}

// IsGiven reports whether the origin is an argument that the manager passes to a constructor in its options.
func IsGiven(origin flow.Origin) bool {
	return origin.Op() == summary.Param && origin.Frame.Entry == flow.Handed
}

// Unique drops repeated items, and keeps the order.
func Unique[T comparable](list []T) (kept []T) {
	for _, item := range list {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// MetadataField is the field in which the evaluator keeps an object's metadata.
const MetadataField = library.MetadataField

// IsSet reports whether the program itself gives any of the values something other than zero.
func (m *Code) IsSet(values ...flow.Value) bool {
	return slices.ContainsFunc(m.OriginsOfAll(values), func(origin flow.Origin) bool { return !IsGiven(origin) })
}

// Results lists the instructions that give a call's results, with its error apart.
func Results(call flow.Ref) (data, err []flow.Ref) {
	results := []flow.Ref{call}
	if call.Instr().Type.Class == summary.Tuple {
		results = Users(call)
	}
	for _, result := range results {
		if result.Instr().Type.IsError() {
			err = append(err, result)
		} else {
			data = append(data, result)
		}
	}
	return data, err
}

// Users lists the instructions that have the value as an operand.
func Users(value flow.Ref) (refs []flow.Ref) {
	for _, index := range value.Frame.Func.Uses(value.Index) {
		refs = append(refs, value.Frame.At(index))
	}
	return refs
}

// Embedded returns the interface that a first-party struct embeds and leaves a method to, if any.
func (m *Code) Embedded(wrapper flow.Origin, name string) flow.Value {
	method := m.Method(wrapper.Type().Named, name)
	if !wrapper.IsConcrete() || method == nil || !method.Abstract {
		return flow.Value{}
	}
	return wrapper.Through(method.Through)
}

// Every reports whether there are items, and all pass the test.
func Every[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// ParametersFor lists the parameters that an argument becomes in the first-party functions of a call.
func (m *Code) ParametersFor(call, argument flow.Ref) (parameters []flow.Ref) {
	for _, frame := range m.Callees(call).Frames {
		if at := slices.Index(frame.Args, argument.Whole()); at >= 0 {
			parameters = append(parameters, frame.At(at))
		}
	}
	return parameters
}
