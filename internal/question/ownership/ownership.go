// Package ownership lists the places that give one object another as its owner.
package ownership

import (
	"maps"
	"slices"
	"strings"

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

// Links lists those that the root package's code makes, from an owner whose kind is certain.
func (m *Questions) Links() (links []Link) {
	type pair struct {
		reference code.Site
		owned     string
	}
	seen := map[pair]bool{}
	add := func(link Link) {
		var ok bool
		if link.Owner, ok = m.Kinds.Of(link.owner.Whole()).One(); !ok {
			return
		}
		for _, link.Owned = range m.kindsOwned(link.owned) {
			links, seen[pair{link.At.Site(), link.Owned.Type}] = append(links, link), true
		}
	}
	for _, at := range m.references() {
		if owner, owned := ownerIn(at), holderOf(at); owner.Valid() && owned.Valid() {
			add(Link{At: at, Chooser: chooser(at, owned), owner: owner, owned: owned})
		}
	}
	known := maps.Clone(seen)
	// role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{OwnerReferences: ownersFor(widget)}}
	for _, object := range m.clusterScopedLiterals() {
		references := object.Select(flow.Field(library.MetadataField), flow.Field("OwnerReferences"), flow.Elem)
		for _, origin := range m.Origins(references) {
			if owner := ownerIn(origin.Ref); owner.Valid() && !known[pair{origin.Site(), object.Type().Named}] {
				link := Link{At: origin.Ref, Chooser: object, owner: owner, owned: object}
				if origin.Frame.Within(object.Frame) {
					link.Chooser = origin.Chain(object.Frame)[0]
				}
				add(link)
			}
		}
	}
	return append(links, m.linksInMetadata()...)
}

// linksInMetadata lists the links in metadata that is written out apart from its object, whose kind is not known.
func (m *Questions) linksInMetadata() (links []Link) {
	for _, function := range m.Program.Root.Funcs {
		for at := range parts.Instructions(m.Root(function)) {
			field := slices.Index(at.Instr().Fields, "OwnerReferences")
			if field < 0 || at.Instr().Owner != library.ObjectMeta || holderOf(at).Valid() {
				continue
			}
			for _, origin := range m.LocalOrigins(at.Arg(field).Select(flow.Elem)) {
				if owner := ownerIn(origin.Ref); owner.Valid() && origin.Frame.Within(at.Frame) {
					if kind, ok := m.Kinds.Of(owner.Whole()).One(); ok {
						links = append(links, Link{origin.Ref, origin.Chain(at.Frame)[0], kind, kinds.Kind{}, owner, at})
					}
				}
			}
		}
	}
	return links
}

// kindsOwned lists the kinds that an object certainly has in some run: its one kind, or each of a list's.
func (m *Questions) kindsOwned(object flow.Ref) []kinds.Kind {
	set := m.Kinds.Of(object.Whole())
	if kind, ok := set.One(); ok {
		return []kinds.Kind{kind}
	}
	// for _, obj := range []client.Object{account, role}
	if strings.HasSuffix(parts.Of(object).Path, parts.Element) && parts.Of(object).Root.Instr().Op != summary.Param {
		return set.List
	}
	return nil
}

func (m *Questions) clusterScopedLiterals() (objects []flow.Ref) {
	for _, function := range m.Program.Root.Funcs {
		for index := range function.Instrs {
			if in := &function.Instrs[index]; in.Op == summary.Composite && in.Type.Is(summary.Object) {
				if kind, ok := m.Kinds.OfType(in.Type); ok && m.Kinds.Scope(kind) == kinds.ClusterScoped {
					objects = append(objects, m.Root(function).At(index))
				}
			}
		}
	}
	return objects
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

// ownerIn returns the owner that an instruction makes a reference to, if that is to be seen.
func ownerIn(at flow.Ref) flow.Ref {
	switch in := at.Instr(); {
	case at.Role() == library.SetOwner, at.Role() == library.ControllerRef:
		return at.Arg(0)
	case isReferenceLiteral(in): // metav1.OwnerReference{UID: owner.GetUID()}
		uid := parts.Local(at.Arg(slices.Index(in.Fields, "UID")))
		if uid == (parts.Part{Root: uid.Root}).InMetadata("UID") {
			return uid.Root
		}
	}
	return flow.Ref{}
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
	if reference.Role() == library.SetOwner {
		return reference.Subject()
	}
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
