package ownership

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/question/references"
	"github.com/opvet/opvet/internal/summary"
)

// Namespaces returns the namespaces of the owner and of the owned object, if both are constants.
func (m *Questions) Namespaces(link Link) (owner, owned string, ok bool) {
	owner, owned = m.namespaceOf(link.owner), m.namespaceOf(link.owned)
	return owner, owned, owner != "" && owned != ""
}

// Elsewhere returns the place from which the owned object takes a namespace that need not be the owner's: a
// field of the owner's spec, the name of each Namespace of a list, or a name that a loop makes up in each round.
func (m *Questions) Elsewhere(link Link) (code.Step, bool) {
	namespace, ok := m.namespaceIn(link.owned)
	if !ok || link.Owned.Name != "" && m.Kinds.Scope(link.Owned) != kinds.Namespaced {
		return code.Step{}, false
	}
	// for _, cluster := range clusters { metadata := metav1.ObjectMeta{Namespace: "work-" + cluster} ... }
	owner := parts.Of(link.owner).Root
	for _, origin := range m.LocalOrigins(namespace) {
		if origin.Op() != summary.BinOp && origin.Role() != library.Format || !origin.Frame.Within(link.owned.Frame) {
			continue
		}
		made := origin.Chain(link.owned.Frame)[0]
		isOfRound := func(input flow.Ref) bool { return input.Instr().Op == summary.IndexAddr && len(input.Loops()) > 0 }
		if len(owner.Loops()) == 0 && slices.ContainsFunc(made.Args(), func(arg flow.Ref) bool {
			return arg.Instr().Type.Class == summary.String && parts.DependsOn(arg, isOfRound)
		}) {
			return made, true
		}
	}
	for _, source := range references.SourcesOf(m.Operator, namespace) {
		kind, _ := source.Of.One()
		isChosen := source.Part == references.Spec && kind.Is(link.Owner) && !kind.IsBuiltIn()
		isEach := source.Part == references.Name && kind.IsBuiltIn() && kind.Name == "Namespace" &&
			len(source.At.Loops()) > 0 && !link.Owner.IsBuiltIn() && m.Reachable(source.At.Frame.Func)[link.At.Frame.Func]
		if isChosen || isEach {
			return source.At, true
		}
	}
	return code.Step{}, false
}

// namespaceIn returns the namespace that an object is built with or read from, unless a setter changes it.
func (m *Questions) namespaceIn(object flow.Ref) (namespace flow.Value, ok bool) {
	if object.Instr().Owner == library.ObjectMeta && object.Instr().Op == summary.Composite {
		return object.Select(flow.Field("Namespace")), true
	}
	namespace = object.Select(flow.Field(library.MetadataField), flow.Field("Namespace"))
	root := parts.Of(object).Root
	for at := range parts.Instructions(root.Frame) {
		switch call := at.Library(); {
		case call.Role == library.Setter && call.Text == "Namespace" && parts.Local(at.Arg(0)).Root == root:
			return namespace, false
		case call.Verb == "get" && call.Style == library.RuntimeClient && parts.Local(at.Subject()).Root == root:
			namespace = at.Arg(2).Select(flow.Field("Namespace"))
		}
	}
	return namespace, true
}

func (m *Questions) namespaceOf(object flow.Ref) string {
	namespace, ok := m.namespaceIn(object)
	if !ok {
		return ""
	}
	texts, all := m.Strings(namespace)
	if texts = code.Unique(texts); !all || len(texts) != 1 {
		return ""
	}
	return texts[0]
}
