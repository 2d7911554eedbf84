// Package kinds works out which kinds of Kubernetes object a value may have.
package kinds

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Resolver finds the kinds of values.
type Resolver struct {
	*code.Code
	kinds map[flow.Value]Set
}

// NewResolver returns a Resolver for the code.
func NewResolver(c *code.Code) *Resolver { return &Resolver{c, map[flow.Value]Set{}} }

// GoType returns the Type.Named of the kind's objects in its form.
func (k Kind) GoType() string {
	switch k.Form {
	case Metadata:
		return library.Metadata
	case Unstructured:
		return library.Unstructured
	}
	return k.Type
}

// SharesInformer reports whether one informer may serve both kinds.
func (k Kind) SharesInformer(other Kind) bool {
	return k.Is(other) && k.Form == other.Form && (k.Version == other.Version || k.Version == "" || other.Version == "")
}

// Form is how objects are represented. Each form of a kind has an informer of its own.
type Form string

// The forms.
const (
	Typed        Form = "typed"
	Metadata     Form = "metadata"
	Unstructured Form = "unstructured"
)

// Kind is a kind of Kubernetes object in one form. A list has the kind of its items.
type Kind struct {
	Group, Version, Name string
	// HasGroup tells the core group from one that is not known.
	HasGroup bool
	Form     Form
	// Type is the Type.Named of a typed object.
	Type string
}

// String names the kind as kubectl does.
func (k Kind) String() string {
	if k.Group == "" {
		return k.Name
	}
	return k.Name + "." + k.Group
}

// Is reports whether the two may be the same kind, whatever their forms and versions.
func (k Kind) Is(other Kind) bool {
	return k.Name == other.Name && (k.Group == other.Group || !k.HasGroup || !other.HasGroup)
}

// IsOwn reports whether the project itself declares the kind.
func (m *Resolver) IsOwn(k Kind) bool {
	if k.Type != "" {
		return m.Home(k.Type) != nil || m.inProject(k.Type)
	}
	return k.HasGroup && !k.IsBuiltIn() && slices.ContainsFunc(m.Packages, func(p *program.Package) bool {
		group, ok := m.Group(p.Path)
		return ok && group.Name == k.Group
	})
}

// inProject takes a module below the root's, such as a separately versioned api, for part of the project.
func (m *Resolver) inProject(named string) bool {
	module := m.Program.Root.Module
	if at := strings.LastIndex(module, "/v"); at >= 0 && strings.Trim(module[at+2:], "0123456789") == "" {
		module = module[:at]
	}
	return module != "" && strings.HasPrefix(named, module+"/")
}

// Set are the kinds that a value may have.
type Set struct {
	List []Kind
	// Open is set when it may also have another.
	Open bool
}

// One returns the kind, if there is just one that the value can have.
func (ks Set) One() (Kind, bool) {
	if ks.Open || len(ks.List) != 1 {
		return Kind{}, false
	}
	return ks.List[0], true
}

// Has reports whether the kind is among those known, in any form.
func (ks Set) Has(k Kind) bool { return slices.ContainsFunc(ks.List, k.Is) }

func (ks *Set) add(k Kind) {
	if !slices.Contains(ks.List, k) {
		ks.List = append(ks.List, k)
	}
}

func (ks *Set) Merge(other Set) {
	ks.Open = ks.Open || other.Open
	for _, k := range other.List {
		ks.add(k)
	}
}

func (ks Set) InForm(form Form) Set {
	changed := Set{Open: ks.Open}
	for _, k := range ks.List {
		k.Form = form
		changed.add(k)
	}
	return changed
}

// OfType returns the kind of a typed object or list, or of a pointer to one.
func (m *Resolver) OfType(t *summary.Type) (Kind, bool) {
	if _, generic := forms[t.Named]; generic || t.Abstract() || !t.Is(summary.Object|summary.ObjectList) {
		return Kind{}, false
	}
	pkg, name := summary.SplitName(t.Named)
	if t.Is(summary.ObjectList) {
		name = strings.TrimSuffix(name, "List")
	}
	group, known := m.Group(pkg)
	if !known {
		group.Name, group.Version, known = library.GroupOfPackage(pkg)
	}
	return Kind{group.Name, group.Version, name, known, Typed, pkg + "." + name}, true
}

var forms = map[string]Form{
	library.Unstructured: Unstructured, library.UnstructuredList: Unstructured,
	library.Metadata: Metadata, library.MetadataList: Metadata,
}

// Of returns the kinds of an object or a list.
func (m *Resolver) Of(object flow.Value) Set {
	kinds, ok := m.kinds[object]
	if !ok {
		m.kinds[object] = Set{} // what a copy of itself adds
		kinds = m.kindsOf(object)
		m.kinds[object] = kinds
	}
	return kinds
}

func (m *Resolver) kindsOf(object flow.Value) (kinds Set) {
	for _, origin := range m.Concrete(object) {
		t := origin.Type()
		kind, isTyped := m.OfType(t)
		form, isGeneric := forms[t.Named]
		switch {
		case origin.Path.Empty() && isTyped:
			kinds.add(kind)
		case origin.Path.Empty() && isGeneric:
			kinds.Merge(m.statedKinds(origin, t.Is(summary.ObjectList)).InForm(form))
		case origin.Role() == library.DeepCopy:
			kinds.Merge(m.Of(origin.Arg(0).Whole()))
		default:
			kinds.Open = true
		}
	}
	kinds.Open = kinds.Open || len(kinds.List) == 0
	return kinds
}

// statedKinds returns the kinds that an unstructured or metadata object is given.
func (m *Resolver) statedKinds(object flow.Origin, isList bool) (kinds Set) {
	var names, versions []flow.Value
	note := func(holder flow.Ref) {
		for _, call := range kindSetters(holder, 0) {
			switch {
			case call.Library().Text == "":
				kinds.Merge(m.Named(call.Subject().Whole()))
			case strings.HasSuffix(call.Instr().Name, "Kind"):
				names = append(names, call.Subject().Whole())
			default:
				versions = append(versions, call.Subject().Whole())
			}
		}
	}
	for at := range object.Route() {
		note(at)
	}
	for _, origin := range m.Origins(object.Value) {
		note(origin.Ref)
		for at := range origin.Route() {
			note(at)
		}
	}
	if len(kinds.List) == 0 && len(names) == 0 {
		typeMeta := object.Select(flow.Field("TypeMeta"))
		names, versions = []flow.Value{typeMeta.Select(flow.Field("Kind"))}, []flow.Value{typeMeta.Select(flow.Field("APIVersion"))}
	}
	for _, name := range names {
		texts, all := m.Strings(name)
		kinds.Open = kinds.Open || !all
		for _, text := range texts {
			kind := Kind{Name: text}
			if len(versions) > 0 {
				kind.Group, kind.Version, kind.HasGroup = m.groupVersionText(versions[0])
			}
			kinds.add(kind)
		}
	}
	for i := range kinds.List {
		if isList {
			kinds.List[i].Name = strings.TrimSuffix(kinds.List[i].Name, "List")
		}
	}
	kinds.Open = kinds.Open || len(kinds.List) == 0
	return kinds
}

// kindSetters lists the calls of an object's own function that set its kind.
func kindSetters(object flow.Ref, depth int) (calls []flow.Ref) {
	for _, index := range object.Frame.Func.Uses(object.Index) {
		switch use := object.Frame.At(index); {
		case use.Arg(0) != object || !use.IsLive():
		case use.Role() == library.SetKind:
			calls = append(calls, use)
		case depth < 2 && (use.Role() == library.PassThrough || use.Instr().Op == summary.FieldAddr || use.Instr().Op == summary.Load):
			calls = append(calls, kindSetters(use, depth+1)...)
		}
	}
	return calls
}

// Named returns the kinds that a GroupVersionKind or GroupKind names. They have no form.
func (m *Resolver) Named(gvk flow.Value) Set { return m.namedBy(gvk, "Kind") }

// ResourcesNamed is KindsNamed for a GroupVersionResource: each Name is that of a resource.
func (m *Resolver) ResourcesNamed(gvr flow.Value) Set { return m.namedBy(gvr, "Resource") }

func (m *Resolver) namedBy(value flow.Value, field string) (kinds Set) {
	for _, origin := range m.Origins(value) {
		name, group := origin.Select(flow.Field(field)), origin.Value
		if origin.Role() == library.WithKind {
			if name, group = origin.Arg(1).Whole(), origin.Arg(0).Whole(); strings.HasSuffix(origin.Instr().Name, "Version") {
				kinds.Merge(m.namedBy(group, field))
				continue
			}
		}
		texts, all := m.Strings(name)
		kinds.Open = kinds.Open || !all || len(texts) == 0
		for _, text := range texts {
			kind := Kind{Name: text}
			kind.Group, kind.Version, kind.HasGroup = m.GroupVersion(group)
			kinds.add(kind)
		}
	}
	kinds.Open = kinds.Open || len(kinds.List) == 0
	return kinds
}

// GroupVersion returns what the Group and Version fields of a struct hold, if there is only one group.
func (m *Resolver) GroupVersion(value flow.Value) (group, version string, known bool) {
	origins := m.Origins(value.Select(flow.Field("Group")))
	if len(origins) == 1 && origins[0].Op() == summary.Global {
		pkg, _ := summary.SplitName(origins[0].Instr().Name)
		declared, ok := m.Group(pkg)
		return declared.Name, declared.Version, ok
	}
	groups, all := m.Strings(value.Select(flow.Field("Group")))
	if groups = slices.Compact(groups); !all || len(groups) > 1 {
		return "", "", false
	}
	versions, _ := m.Strings(value.Select(flow.Field("Version")))
	return strings.Join(groups, ""), strings.Join(versions[:min(len(versions), 1)], ""), true
}

func (m *Resolver) groupVersionText(text flow.Value) (group, version string, known bool) {
	texts, all := m.Strings(text)
	if !all || len(texts) != 1 {
		return "", "", false
	}
	if group, version, ok := strings.Cut(texts[0], "/"); ok {
		return group, version, true
	}
	return "", texts[0], true
}

// OfOrigin returns the kind that one origin of an object gives it.
func (m *Resolver) OfOrigin(origin flow.Origin) (Kind, bool) {
	if _, isGeneric := forms[origin.Type().Named]; isGeneric && origin.Path.Empty() {
		return m.statedKinds(origin, false).One()
	}
	kind, ok := m.OfType(origin.Type())
	return kind, ok && origin.Path.Empty()
}

func HasCRD(kinds Set) bool {
	return slices.ContainsFunc(kinds.List, func(k Kind) bool { return library.IsCRD(k.Group, k.Name) })
}

// IsCustomResource tells a kind from those of aggregated API servers, whose status writes may keep metadata.
func (m *Resolver) IsCustomResource(kind Kind) bool {
	decl := m.Decl(kind.Type)
	return decl != nil && len(decl.Markers) > 0
}

// NameOf names for a message the kind of an object, which may not be known.
func NameOf(kinds Set) string {
	if kind, ok := kinds.One(); ok {
		return kind.Name
	}
	return "object"
}
