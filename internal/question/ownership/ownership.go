// Package ownership lists the places that give one object another as its owner.
package ownership

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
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

// Link is a step that makes one object the owner of another.
type Link struct {
	At code.Step
	// Chooser is the step, on the way to At, of the function that has the owned object's own type at hand.
	Chooser      code.Step
	Owner, Owned kinds.Kind
	// ByHand is set when the reference is put in the list without the library's tests.
	ByHand bool

	owner, owned flow.Ref
}

// Links lists those that the root package's code makes between objects whose kinds are certain.
func (m *Questions) Links() (links []Link) {
	for at := range code.Sites(m.Local(program.Owners), library.SetOwner, library.ControllerRef) {
		link := Link{At: at, owner: at.Arg(0), ByHand: at.Role() == library.ControllerRef}
		if link.owned = at.Subject(); link.ByHand {
			link.owned = holderOf(at)
		}
		if !link.owned.Valid() {
			continue
		}
		var knowsOwner, knowsOwned bool
		link.Owner, knowsOwner = m.Kinds.Of(link.owner.Whole()).One()
		link.Owned, knowsOwned = m.Kinds.Of(link.owned.Whole()).One()
		if knowsOwner && knowsOwned {
			link.Chooser = chooser(at, link.owned)
			links = append(links, link)
		}
	}
	return links
}

// OwnerAt returns the kind of the owner in a call of the library that sets one.
func (m *Questions) OwnerAt(call code.Step) (kinds.Kind, bool) {
	return m.Kinds.Of(call.Arg(0).Whole()).One()
}

func chooser(at, owned flow.Ref) flow.Ref {
	for parts.Unboxed(owned).Instr().Type.Abstract() {
		passed := parts.Passed(parts.Local(owned).Root)
		if !passed.Valid() || !at.Frame.Within(passed.Frame) {
			break
		}
		owned = passed
	}
	return at.Chain(owned.Frame)[0]
}

// holderOf returns the object whose metadata the function puts an owner reference in.
func holderOf(reference flow.Ref) flow.Ref {
	for at := range parts.Instructions(reference.Frame) {
		stores := at.Instr().Op == summary.Store || at.Role() == library.Setter
		if !stores || !parts.DependsOn(at.Arg(1), func(input flow.Ref) bool { return input == reference }) {
			continue
		}
		if target := parts.Local(at.Arg(0)); target.Root.Type().Is(summary.Object) && !inSpec(target) {
			return target.Root
		}
	}
	return flow.Ref{}
}

func inSpec(part parts.Part) bool {
	_, inMetadata := parts.CutPath(part.Path, parts.Metadata)
	return part.Path != "" && !inMetadata
}

// IsGuarded reports whether a test that may be about the scope or the namespace decides if the link is made.
func (m *Questions) IsGuarded(link Link) bool {
	owned := parts.Of(link.owned)
	var isAbout func(input flow.Ref) bool
	isAbout = func(input flow.Ref) bool {
		switch in := input.Instr(); {
		case in.Op == summary.Param && in.Type.Class == summary.Bool:
			return true
		case in.Op == summary.Assert, in.Op == summary.TypeSwitch:
			return parts.Of(input) == owned
		case in.IsCall() && !in.Type.IsError() && input.Role() != library.Getter && input.Role() != library.Request:
			return slices.ContainsFunc(input.Args(), func(arg flow.Ref) bool { return parts.Of(arg) == owned })
		}
		field, _ := parts.FieldOf(input)
		return field.Name == "Namespace" || field.Name == "Kind"
	}
	return slices.ContainsFunc(link.At.GuardsFrom(link.Chooser.Frame), func(guard flow.Guard) bool {
		// A helper for objects of any kind may be told in any way which of them to own.
		inHelper := guard.Branch.Frame != link.Chooser.Frame && guard.Branch.Frame.Within(link.Chooser.Frame)
		isAboutError := guard.TestsError() || guard.Cond().Role() == library.TestError
		return !isAboutError && !guard.IsLoopTest() && (inHelper || parts.DependsOn(guard.Cond(), isAbout))
	})
}

// IsConditional reports whether a helper, reached through the calls, sets an owner only in some cases.
func (m *Questions) IsConditional(at code.Step, calls []code.Step) bool {
	isChoice := func(guard flow.Guard) bool { return !guard.TestsError() && guard.Cond().Role() != library.TestError }
	return at.Subject().Instr().Op != summary.Box && slices.ContainsFunc(append(calls[min(len(calls), 1):], at), func(step flow.Ref) bool {
		return slices.ContainsFunc(step.Guards(), isChoice)
	})
}

// Namespaces returns the namespaces of the owner and of the owned object, if both are constants.
func (m *Questions) Namespaces(link Link) (owner, owned string, ok bool) {
	owner, owned = m.namespaceOf(link.owner), m.namespaceOf(link.owned)
	return owner, owned, owner != "" && owned != ""
}

func (m *Questions) namespaceOf(object flow.Ref) string {
	namespace := object.Select(flow.Field(library.MetadataField), flow.Field("Namespace"))
	root := parts.Of(object).Root
	for at := range parts.Instructions(root.Frame) {
		switch call := at.Library(); {
		case call.Role == library.Setter && call.Text == "Namespace" && parts.Local(at.Arg(0)).Root == root:
			return ""
		case call.Verb == "get" && call.Style == library.RuntimeClient && parts.Local(at.Subject()).Root == root:
			namespace = at.Arg(2).Select(flow.Field("Namespace"))
		}
	}
	texts, all := m.Strings(namespace)
	if texts = code.Unique(texts); !all || len(texts) != 1 {
		return ""
	}
	return texts[0]
}
