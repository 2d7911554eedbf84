package discovery

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// APIs are the groups and kinds that some code names.
type APIs struct {
	// Groups may also hold the names of CRDs, and Names those of resources.
	Groups, Names []string
	// Open is set when it may also name others.
	Open bool
}

// Empty reports whether nothing is named.
func (a APIs) Empty() bool { return len(a.Groups)+len(a.Names) == 0 }

func (a *APIs) Merge(other APIs) {
	a.Groups, a.Names = code.Unique(slices.Concat(a.Groups, other.Groups)), code.Unique(slices.Concat(a.Names, other.Names))
	a.Open = a.Open || other.Open
}

// HasGroup reports whether the group, or a CRD of it, is named.
func (a APIs) HasGroup(group string) bool {
	return slices.ContainsFunc(a.Groups, func(named string) bool {
		resource, rest, _ := strings.Cut(named, ".")
		return named == group || rest == group && strings.HasSuffix(resource, "s")
	})
}

// HasFamily reports whether the kind's group is named, or another that comes with it.
func (a APIs) HasFamily(kind kinds.Kind) bool {
	isRelated := func(group string) bool { return kubernetes.Family(group) == kind.Family() }
	return a.HasGroup(kind.Group) || slices.ContainsFunc(a.Groups, isRelated)
}

// HasKind reports whether the kind is named, or its group as a whole. Two groups of one product may
// be two homes for the same kinds, so that neither is optional by itself.
func (a APIs) HasKind(kind kinds.Kind) bool {
	hasAlternative := slices.ContainsFunc(a.Groups, func(group string) bool {
		return group != kind.Group && !kubernetes.IsPlatform(group) && kubernetes.Vendor(group) == kubernetes.Vendor(kind.Group)
	})
	return a.namesKind(kind) || len(a.Names) == 0 && !a.Open && !hasAlternative && slices.Contains(a.Groups, kind.Group)
}

func (a APIs) namesKind(kind kinds.Kind) bool {
	for _, name := range append(kubernetes.Plurals(kind.Name), kind.Name) {
		if slices.Contains(a.Groups, name+"."+kind.Group) || slices.Contains(a.Names, name) && (len(a.Groups) == 0 || slices.Contains(a.Groups, kind.Group)) {
			return true
		}
	}
	return false
}

// Overlaps reports whether the two name a group, or for want of any a kind, in common.
func (a APIs) Overlaps(other APIs) bool {
	if len(a.Groups) == 0 || len(other.Groups) == 0 {
		return slices.ContainsFunc(a.Names, func(name string) bool { return slices.Contains(other.Names, name) })
	}
	return slices.ContainsFunc(a.Groups, other.HasGroup) || slices.ContainsFunc(other.Groups, a.HasGroup)
}

// List returns the groups or, for want of any, the kinds.
func (a APIs) List() []string {
	if len(a.Groups) == 0 {
		return slices.Clone(a.Names)
	}
	return slices.DeleteFunc(slices.Clone(a.Groups), func(group string) bool { return group == "" })
}

// AddOns is List without what kube-apiserver serves itself.
func (a APIs) AddOns() []string { return slices.DeleteFunc(a.List(), kubernetes.IsBuiltInName) }

// Foreign lists the AddOns that do not come with the operator.
func (m *Model) Foreign(a APIs) []string {
	return slices.DeleteFunc(a.AddOns(), func(name string) bool {
		_, rest, _ := strings.Cut(name, ".")
		isOwn := func(group string) bool { return m.Kinds.IsOwn(kinds.Kind{Group: group, HasGroup: true}) }
		return isOwn(name) || isOwn(rest)
	})
}

// Changeable lists the AddOns that can be installed while the operator runs: those that come
// neither with the cluster nor with the operator.
func (m *Model) Changeable(a APIs) []string {
	return slices.DeleteFunc(m.Foreign(a), func(name string) bool {
		return kubernetes.IsPlatform(name) || kubernetes.IsPlatformKind(name)
	})
}

// APIsNamed returns the APIs that a string, a GroupVersionKind or the like, or a collection of them, names.
func (m *Model) APIsNamed(value flow.Value) APIs {
	type key struct{ flow.Value }
	return code.Memo(m.Code, key{value}, func() (apis APIs) {
		m.collectAPIs(&apis, value, map[flow.Value]bool{})
		return APIs{code.Unique(apis.Groups), code.Unique(apis.Names), apis.Open}
	})
}

func (m *Model) collectAPIs(apis *APIs, value flow.Value, seen map[flow.Value]bool) {
	if seen[value] {
		return
	}
	seen[value] = true
	for _, origin := range m.Origins(value) {
		in, role := origin.Instr(), origin.Role()
		kind, isObject := m.Kinds.OfType(origin.Type())
		switch {
		case in.Op == summary.Const:
			apis.addText(in.Name)
		case in.Op == summary.Global:
			pkg, _ := summary.SplitName(in.Name)
			if group, ok := m.Group(pkg); ok {
				apis.Groups = append(apis.Groups, group.Name)
			} else if name, _, ok := kubernetes.GroupOfPackage(pkg); ok {
				apis.Groups = append(apis.Groups, name)
			}
		case isObject && origin.Path.Empty() && kind.HasGroup:
			apis.Merge(apisOf(kind))
		case origin.Type().Is(summary.Object | summary.ObjectList):
			apis.Open = true
		case in.Op == summary.Alloc, in.Op == summary.Make:
			m.collectAPIs(apis, origin.Select(flow.Elem), seen)
		case in.Op == summary.BinOp, in.Op == summary.Composite, role == library.WithKind, role == library.Format, in.Op == summary.Call && role == library.None:
			parts := slices.DeleteFunc(origin.Args(), func(arg flow.Ref) bool { return !mayNameAPI(arg.Instr().Type) })
			apis.Open = apis.Open || len(parts) == 0
			for _, part := range parts {
				m.collectAPIs(apis, part.Whole(), seen)
			}
		default:
			apis.Open = true
		}
	}
}

func mayNameAPI(t *summary.Type) bool {
	return t.Class == summary.String || t.Class == summary.Slice || library.NamesAPI(t.Named) || t.Is(summary.Object) || slices.Contains(t.Methods, "GetObjectKind")
}

func apisOf(kind kinds.Kind) APIs {
	return APIs{Groups: []string{kind.Group}, Names: []string{kind.Name}}
}

func (a *APIs) addText(text string) {
	group, name := kubernetes.ParseAPI(text)
	if group != "" {
		a.Groups = append(a.Groups, group)
	}
	if name != "" {
		a.Names = append(a.Names, name)
	}
}

// MayImply reports whether a cluster that serves these APIs can be expected to serve the kind. It may
// be the same vendor's, or come with the platform.
func (a APIs) MayImply(kind kinds.Kind) bool {
	return len(a.Groups) == 0 || slices.ContainsFunc(a.Groups, func(group string) bool {
		return kubernetes.IsPlatform(group) || kubernetes.IsBuiltInName(group) || kubernetes.Vendor(group) == kubernetes.Vendor(kind.Group)
	})
}
