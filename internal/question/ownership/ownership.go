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

	owner, owned flow.Ref
}

// Links lists those that the root package's code makes between objects whose kinds are certain.
func (m *Questions) Links() (links []Link) {
	for _, at := range m.references() {
		link := Link{At: at}
		if link.owner, link.owned = ends(at); !link.owner.Valid() || !link.owned.Valid() {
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

// references lists the steps that may make an owner reference.
func (m *Questions) references() (found []flow.Ref) {
	for at := range code.Sites(m.Local(program.Owners), library.SetOwner, library.ControllerRef, library.Setter) {
		if at.Role() != library.Setter {
			found = append(found, at)
			continue
		}
		for _, origin := range m.LocalOrigins(at.Arg(1).Select(flow.Elem)) {
			if isReferenceLiteral(origin.Instr()) && origin.Frame.Within(at.Frame) {
				found = append(found, origin.Ref)
			}
		}
	}
	for _, function := range m.Program.Root.Funcs {
		for index := range function.Instrs {
			if isReferenceLiteral(&function.Instrs[index]) {
				found = append(found, m.Root(function).At(index))
			}
		}
	}
	return found
}

func isReferenceLiteral(in *summary.Instr) bool {
	return in.Op == summary.Composite && in.Owner == library.OwnerReference && slices.Contains(in.Fields, "UID")
}

// ends returns the two objects that an instruction links, as far as they are to be seen.
func ends(at flow.Ref) (owner, owned flow.Ref) {
	switch in := at.Instr(); {
	case at.Role() == library.SetOwner:
		return at.Arg(0), at.Subject()
	case at.Role() == library.ControllerRef:
		return at.Arg(0), holderOf(at)
	case isReferenceLiteral(in): // metav1.OwnerReference{UID: owner.GetUID()}
		uid := parts.Local(at.Arg(slices.Index(in.Fields, "UID")))
		if uid == (parts.Part{Root: uid.Root}).InMetadata("UID") {
			return uid.Root, holderOf(at)
		}
	}
	return owner, owned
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

// holderOf returns the object whose metadata a function, or the caller that it returns it to, puts an owner reference in.
func holderOf(reference flow.Ref) flow.Ref {
	carries := func(value flow.Ref) bool {
		return parts.DependsOn(value, func(input flow.Ref) bool { return input == reference })
	}
	for at := range parts.Instructions(reference.Frame) {
		switch op := at.Instr().Op; {
		case op == summary.Store || at.Role() == library.Setter:
			target := parts.Local(at.Arg(0))
			isObject := target.Root.Type().Is(summary.Object) || at.Role() == library.Setter && target.Root.Type().Abstract()
			if isObject && !inSpec(target) && carries(at.Arg(1)) {
				return target.Root
			}
		case op == summary.Return && at.Frame.Caller.Valid() && len(at.Args()) > 0:
			if result := at.Arg(0); !result.Type().Is(summary.Object) && carries(result) {
				return holderOf(at.Frame.Caller)
			}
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
	isAbout := func(input flow.Ref) bool {
		switch in := input.Instr(); {
		case in.Op == summary.Param && in.Type.Class == summary.Bool:
			return true
		case in.Op == summary.Assert, in.Op == summary.TypeSwitch:
			return parts.Of(input) == owned
		case in.IsCall() && !in.Type.IsError() && input.Role() != library.Getter && input.Role() != library.Request:
			return slices.ContainsFunc(input.Args(), func(arg flow.Ref) bool { return parts.Of(arg) == owned })
		}
		field, _ := parts.FieldOf(input)
		// No namespace of the owner's makes a cluster-scoped object fit.
		mayTell := m.Kinds.Scope(link.Owned) != kinds.ClusterScoped || parts.Of(input).Root == owned.Root
		return field.Name == "Namespace" && mayTell || field.Name == "Kind"
	}
	return slices.ContainsFunc(link.At.GuardsFrom(link.Chooser.Frame), func(guard flow.Guard) bool {
		// A helper for objects of any kind may be told in any way which of them to own.
		inHelper := guard.Branch.Frame != link.Chooser.Frame && guard.Branch.Frame.Within(link.Chooser.Frame)
		isAboutError := guard.TestsError() || guard.Cond().Role() == library.TestError
		// A helper may first look whether the object has that owner.
		seeksOwner := parts.DependsOn(guard.Cond(), func(input flow.Ref) bool {
			field, _ := parts.FieldOf(input)
			return field.Name == "OwnerReferences"
		})
		return !isAboutError && !seeksOwner && !guard.IsLoopTest() && (inHelper || parts.DependsOn(guard.Cond(), isAbout))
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
