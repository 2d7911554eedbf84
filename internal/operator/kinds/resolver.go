package kinds

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Resolver finds the kinds of values.
type Resolver struct {
	*code.Code
	found map[any]Set
}

// NewResolver returns a Resolver for the code.
func NewResolver(c *code.Code) *Resolver { return &Resolver{c, map[any]Set{}} }

// IsOwn reports whether the project itself declares the kind.
func (m *Resolver) IsOwn(k Kind) bool {
	if k.Type != "" {
		return m.InProject(k.Type) || m.inRepository(k.Type)
	}
	return k.HasGroup && !k.IsBuiltIn() && slices.ContainsFunc(m.Packages, func(p *program.Package) bool {
		group, ok := m.Group(p.Path)
		return ok && !p.Dependency && group.Name == k.Group
	})
}

// inRepository takes a module below the root's, such as a separately versioned api, for part of the project.
func (m *Resolver) inRepository(named string) bool {
	module := m.Program.Root.Module
	if at := strings.LastIndex(module, "/v"); at >= 0 && strings.Trim(module[at+2:], "0123456789") == "" {
		module = module[:at]
	}
	return module != "" && strings.HasPrefix(named, module+"/")
}

// IsCustomResource tells a kind from those of aggregated API servers, whose status writes may keep metadata.
func (m *Resolver) IsCustomResource(kind Kind) bool {
	decl := m.Decl(kind.Type)
	return decl != nil && len(decl.Markers) > 0
}

// forms are the types whose objects may be of any kind.
var forms = map[string]Form{
	library.Unstructured: Unstructured, library.UnstructuredList: Unstructured,
	library.Metadata: Metadata, library.MetadataList: Metadata,
}

// OfType returns the kind of a typed object, list or apply configuration, or of a pointer to one.
func (m *Resolver) OfType(t *summary.Type) (Kind, bool) {
	if _, generic := forms[t.Named]; generic || t.Abstract() {
		return Kind{}, false
	}
	pkg, name := summary.SplitName(t.Named)
	switch {
	case t.Is(summary.ApplyConfiguration):
		return m.ofConfiguration(pkg, strings.TrimSuffix(name, "ApplyConfiguration")), true
	case t.Is(summary.ObjectList):
		return m.declared(pkg, strings.TrimSuffix(name, "List")), true
	case t.Is(summary.Object):
		return m.declared(pkg, name), true
	}
	return Kind{}, false
}

// declared returns the kind of the Go type of that name.
func (m *Resolver) declared(pkg, name string) Kind {
	group, known := m.Group(pkg)
	if !known {
		group.Name, group.Version, known = kubernetes.GroupOfPackage(pkg)
	}
	return Kind{group.Name, group.Version, name, known, Typed, pkg + "." + name}
}

// ofConfiguration returns the kind that an apply configuration of a package is for.
func (m *Resolver) ofConfiguration(pkg, name string) Kind {
	if api, ok := library.APIOfConfigurations(pkg); ok {
		return m.declared(api, name)
	}
	// The generators end the package's path with the version, and keep the name of the type.
	kind := Kind{Name: name, Version: pkg[strings.LastIndexByte(pkg, '/')+1:], Form: Typed}
	return m.withType(kind)
}

// withType finds the Go type of a kind that is known by its names, if it is built in or the program uses it.
func (m *Resolver) withType(kind Kind) Kind {
	if pkg := kubernetes.PackageOfGroup(kind.Group, kind.Version); pkg != "" && kind.HasGroup {
		return m.declared(pkg, kind.Name)
	}
	matches := slices.DeleteFunc(slices.Clone(m.mentioned()), func(own Kind) bool {
		return !own.Is(kind) || own.Version != kind.Version && kind.Version != ""
	})
	if len(matches) == 1 {
		return matches[0]
	}
	return kind
}

// OfName returns the kind that is written as in "Pod" or "Deployment.apps".
func (m *Resolver) OfName(text string) Kind {
	name, group, _ := strings.Cut(text, ".")
	return m.withType(Kind{Group: group, Name: name, HasGroup: true, Form: Typed})
}

// Of returns the kinds of an object, a list or an apply configuration. For a value that only names
// kinds, such as a GroupVersionKind, they are the typed ones.
func (m *Resolver) Of(object flow.Value) Set { return m.of(object).orOpen() }

// of is Of, but gives nothing for a value whose kind is being worked out: a copy of itself adds none.
func (m *Resolver) of(object flow.Value) Set {
	return m.once(object, func() (kinds Set) {
		if object.Valid() && object.Path.Empty() && library.NamesAPI(object.Type().Named) {
			return m.typed(m.Named(object))
		}
		for _, origin := range m.Concrete(object) {
			// A function that nothing calls is given no object of an unknown kind.
			isPassed := origin.Op() == summary.Param && origin.Frame.Entry != flow.Handed && !origin.IsConcrete()
			if !isPassed || !m.IsIdle(origin.Frame.Func) {
				kinds.Merge(m.ofOrigin(origin))
			}
		}
		return kinds
	})
}

// OfOrigin returns the kind that one origin of an object gives it.
func (m *Resolver) OfOrigin(origin flow.Origin) (Kind, bool) { return m.ofOrigin(origin).One() }

func (m *Resolver) ofOrigin(origin flow.Origin) Set {
	t := origin.Type()
	if kind, isTyped := m.OfType(t); isTyped && origin.Path.Empty() {
		return Set{List: []Kind{kind}}
	}
	if form, isGeneric := forms[t.Named]; isGeneric && origin.Path.Empty() {
		return m.stated(origin).InForm(form)
	}
	if parameter, ok := typeParameterIn(t); ok && origin.Op() == summary.Alloc && origin.Path.Empty() {
		// object := P(new(T)), where the walk has not come through the call that gives T
		return m.ofTypeParameter(origin.Frame.Func, parameter)
	}
	if origin.IsConcrete() {
		return m.ofContent(origin.Value) // a reflect.Value, or an object's map or text
	}
	return m.derived(origin)
}

// derived returns the kinds of what a library call makes from another object, or from the name of a kind.
func (m *Resolver) derived(origin flow.Origin) Set {
	in := origin.Instr()
	switch {
	case isInsideObject(origin):
	case in.Op == summary.Const:
		if apiVersion, kind := kubernetes.TypeOfManifest(in.Name); kind != "" {
			return Set{List: []Kind{{Name: kind, Form: Unstructured}}}.withGroup(parseGroupVersion(apiVersion))
		}
	case in.Op == summary.Param && origin.Frame.Caller.Valid():
		// meta.EachListItem(list, func(item runtime.Object) error {...})
		if caller := origin.Frame.Caller; library.Has(caller.Instr().Name, library.VisitsItems) {
			return m.ofItems(caller.Arg(0))
		}
	case !in.IsCall():
	case origin.Role() == library.DeepCopy, origin.Role() == library.Convert:
		return m.of(origin.Subject().Whole())
	case library.Has(in.Name, library.NewOfKind):
		return m.typed(m.Named(origin.Arg(-1).Whole()))
	case library.Has(in.Name, library.ParsesObject):
		return m.typed(m.of(origin.Arg(1).Whole()))
	case library.Has(in.Name, library.SameType) && len(in.Args) == 0:
		// reflect.TypeFor[T]()
		if kind, ok := m.OfType(origin.Frame.Instantiate(in.Types[0])); ok {
			return Set{List: []Kind{kind}}
		}
	case library.Has(in.Name, library.SameType):
		return m.of(origin.Arg(0).Whole())
	case library.Has(in.Name, library.ObjectsOf), givesItems(origin.Ref):
		return m.ofItems(origin.Arg(0))
	case origin.Role() == library.Request && origin.Library().Style == library.Clientset:
		return m.OfResources(m.ResourcesOf(origin.Ref)).InForm(Unstructured)
	}
	return Set{Open: true}
}

// isInsideObject reports whether an origin is a part of an object, which may be another object of any kind:
// json.Unmarshal(widget.Spec.Manifest.Raw, object)
func isInsideObject(origin flow.Origin) bool {
	fields := origin.Path.Fields()
	isOwnField := func(name string) bool { return name != "Object" && name != "Items" }
	if slices.ContainsFunc(fields, isOwnField) {
		return true
	}
	// content["template"]
	isMap := func(t *summary.Type) bool { return t.Class == summary.Map }
	isContent := slices.Contains(fields, "Object") || slices.ContainsFunc(origin.Type().Results(), isMap)
	return isContent && origin.Path.Has(flow.Elem) && !slices.Contains(fields, "Items")
}

// givesItems reports whether a call is that of a list's generated accessor, such as GetItems().
func givesItems(call flow.Ref) bool {
	return len(call.Instr().Args) == 1 && call.Arg(0).Type().Is(summary.ObjectList) && call.Type().Class == summary.Slice
}

// ofItems returns the kinds in a list, or in slices and maps.
func (m *Resolver) ofItems(container flow.Ref) Set {
	items := container.Whole()
	for t := container.Type(); t.Class == summary.Slice || t.Class == summary.Map; t = t.Elem {
		items = items.Select(flow.Elem)
	}
	return m.of(items)
}

// typed gives named kinds their Go types, as a scheme does.
func (m *Resolver) typed(named Set) Set {
	kinds := Set{Open: named.Open}
	for _, kind := range named.List {
		kind.Name, kind.Form = strings.TrimSuffix(kind.Name, "List"), Typed
		kinds.add(m.withType(kind))
	}
	return kinds
}
