package kinds

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Named returns the kinds that a GroupVersionKind or GroupKind names. They have no form.
func (m *Resolver) Named(gvk flow.Value) Set { return m.namedBy(gvk, "Kind").orOpen() }

// ResourcesNamed is Named for a GroupVersionResource: each Name is that of a resource.
func (m *Resolver) ResourcesNamed(gvr flow.Value) Set { return m.namedBy(gvr, "Resource").orOpen() }

// ResourcesOf returns the resources that the request of a dynamic, metadata or scale client acts on.
func (m *Resolver) ResourcesOf(request flow.Ref) (resources Set) {
	if resource, ok := request.Library().Operand("resource"); ok {
		return m.ResourcesNamed(request.Arg(resource).Whole())
	}
	for _, scope := range m.Origins(request.Arg(0).Whole()) {
		if scope.Role() == library.DynamicScope {
			resources.Merge(m.ResourcesNamed(scope.Subject().Whole()))
		} else {
			resources.Open = true
		}
	}
	return resources.orOpen()
}

// OfResources returns the kinds of those resources that are built in, or whose Go types the program uses.
func (m *Resolver) OfResources(resources Set) Set {
	kinds := Set{Open: resources.Open}
	for _, resource := range resources.List {
		if builtIn := kubernetes.ByResource(resource.Group, resource.Name); builtIn != nil && resource.HasGroup {
			resource.Name, resource.Form = builtIn.Name, Typed
			kinds.add(m.withType(resource))
			continue
		}
		at := slices.IndexFunc(m.mentioned(), func(k Kind) bool {
			sameGroup := k.Group == resource.Group || !k.HasGroup || !resource.HasGroup
			sameVersion := k.Version == resource.Version || k.Version == "" || resource.Version == ""
			return sameGroup && sameVersion && slices.Contains(m.Plurals(k), resource.Name)
		})
		if at < 0 {
			kinds.Open = true
		} else {
			kinds.add(m.mentioned()[at])
		}
	}
	return kinds
}

// once runs a search unless it is under way, when it adds nothing: gvk.Kind = gvk.Kind + "List"
func (m *Resolver) once(key any, search func() Set) Set {
	kinds, ok := m.found[key]
	if !ok {
		m.found[key] = Set{}
		kinds = search()
		m.found[key] = kinds
	}
	return kinds
}

// reading is a value, with what is read from it: a field's name, or "" for its text.
type reading struct {
	flow.Value
	field string
}

// namedBy reads a struct with a group, perhaps a version, and the field "Kind" or "Resource".
func (m *Resolver) namedBy(value flow.Value, field string) Set {
	return m.once(reading{value, field}, func() (kinds Set) {
		origins := m.Origins(value)
		if len(origins) == 0 {
			// var gvk schema.GroupVersionKind; gvk.Kind = "Secret"
			return m.inGroup(m.names(value.Select(flow.Field(field))), value)
		}
		for _, origin := range origins {
			named, ok := m.namedByCall(origin.Ref, field)
			if !ok {
				named = m.inGroup(m.names(origin.Select(flow.Field(field))), origin.Value)
			}
			kinds.Merge(named)
		}
		return kinds
	})
}

// namedByCall is namedBy for the result of a library call, if that is one that deals in kinds.
func (m *Resolver) namedByCall(call flow.Ref, field string) (Set, bool) {
	switch name := call.Instr().Name; {
	case !call.Instr().IsCall():
	case call.Role() == library.WithKind && call.Library().Text == "":
		// groupVersion.WithKind("Secret")
		return m.inGroup(m.names(call.Arg(1).Whole()), call.Arg(0).Whole()), true
	case call.Role() == library.WithKind, library.Has(name, library.SameGroup):
		return m.namedBy(call.Arg(0).Whole(), field), true
	case library.Has(name, library.KindOf):
		return m.kindAsked(call), true
	case library.Has(name, library.ParsesKind) && len(call.Args()) == 2:
		return m.namedByTexts(call.Arg(1).Whole(), call.Arg(0).Whole()), true
	case call.Role() == library.MapKind, library.Has(name, library.ResourceOf):
		// mapping, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version); mapping.Resource
		return m.mapped(call, field), true
	case call.Instr().Op == summary.Call && len(call.Args()) == 1 && call.Arg(0).Type().Class == summary.String:
		// appsv1.Resource("deployments")
		pkg, _ := summary.SplitName(name)
		group := m.declared(pkg, "")
		return m.names(call.Arg(0).Whole()).withGroup(group), group.HasGroup && library.NamesAPI(call.Type().Named)
	}
	return Set{}, false
}

// mapped returns the kinds, or their resources, that a RESTMapper is asked for by kind.
func (m *Resolver) mapped(lookup flow.Ref, field string) Set {
	args := lookup.Args()
	asked := slices.IndexFunc(args, func(arg flow.Ref) bool { return library.NamesAPI(arg.Type().Named) })
	if asked < 0 {
		return Set{Open: true}
	}
	named := m.Named(args[asked].Whole())
	if field == "Kind" {
		return named
	}
	resources := Set{Open: named.Open}
	for _, kind := range named.List {
		kind.Name = m.Plurals(m.withType(kind))[0]
		resources.add(kind)
	}
	return resources
}

// kindAsked returns what a call such as object.GroupVersionKind() or GVKForObject(object, scheme) gives.
func (m *Resolver) kindAsked(call flow.Ref) Set {
	object := call.Arg(0)
	if object.Type().Is(summary.Client) || object.Type().Named == library.Scheme {
		object = call.Arg(1)
	}
	if in := object.Instr(); in.Op == summary.FieldAddr && in.Name == library.TypeField {
		object = object.Arg(0)
	}
	// An ObjectKind passes through to its object, whose own type is the first concrete one on the way.
	return m.of(object.Whole()).InForm("")
}

// names returns the kinds or resources that a string names. One that is taken from an object has its group too.
func (m *Resolver) names(text flow.Value) Set {
	return m.once(reading{text, ""}, func() (kinds Set) {
		for _, origin := range m.Origins(text) {
			kinds.Merge(m.nameAt(origin))
		}
		return kinds
	})
}

func (m *Resolver) nameAt(origin flow.Origin) Set {
	switch in := origin.Instr(); {
	case in.Op == summary.BinOp && origin.Arg(1).Instr().Name == "List":
		return m.names(origin.Arg(0).Whole()).renamed(listOf)
	case origin.Role() == library.Format && slices.Contains([]string{"%sList", "%vList"}, origin.Arg(0).Instr().Name):
		return m.names(origin.Arg(1).Select(flow.Elem)).renamed(listOf)
	case in.IsCall() && library.Has(in.Name, library.SameType):
		// reflect.TypeOf(Widget{}).Name()
		return m.derived(origin).InForm("")
	case in.IsCall() && library.Has(in.Name, library.SameGroup) && origin.Path.Member() == 1:
		// apiVersion, kind := gvk.ToAPIVersionAndKind()
		return m.namedBy(origin.Arg(0).Whole(), "Kind")
	case in.IsCall() && len(origin.Path.Fields()) > 0:
		// gvk.Kind, where a library call made gvk
		fields := origin.Path.Fields()
		if kinds, ok := m.namedByCall(origin.Ref, fields[len(fields)-1]); ok {
			return kinds
		}
	case in.IsCall() && library.Has(in.Name, library.KindOf):
		return m.kindAsked(origin.Ref)
	}
	texts, all := m.Strings(origin.Value)
	kinds := Set{Open: !all}
	for _, text := range texts {
		kinds.add(Kind{Name: text})
	}
	if row := rowOf(origin); row.Valid() && library.NamesAPI(row.Type().Named) {
		return kinds.withGroup(m.groupVersion(row.Whole()))
	}
	return kinds
}

// rowOf returns the struct literal that a text is first put in, if any. In a table, that keeps a kind with its group.
func rowOf(text flow.Origin) flow.Ref {
	for at := range text.Route() {
		if in := at.Instr(); in.Op == summary.Composite && in.Fields != nil {
			return at
		}
	}
	return flow.Ref{}
}

// inGroup gives the named kinds the Group and Version fields of a struct.
func (m *Resolver) inGroup(named Set, groupVersion flow.Value) Set {
	return named.withGroup(m.groupVersion(groupVersion)).orOpen()
}

// namedByTexts returns the kinds that a kind and an apiVersion, both strings, name.
func (m *Resolver) namedByTexts(kind, apiVersion flow.Value) (kinds Set) {
	for _, name := range m.Origins(kind) {
		version, row := apiVersion, rowOf(name)
		inRow := slices.DeleteFunc(m.Origins(apiVersion), func(text flow.Origin) bool { return rowOf(text) != row })
		if row.Valid() && len(inRow) == 1 {
			version = inRow[0].Value
		}
		kinds.Merge(m.nameAt(name).withGroup(m.groupVersionText(version)))
	}
	return kinds
}

func (ks Set) withGroup(group Kind) Set {
	changed := Set{Open: ks.Open}
	for _, kind := range ks.List {
		if group.HasGroup {
			kind = Kind{Group: group.Group, Version: group.Version, Name: kind.Name, HasGroup: true}
		}
		changed.add(kind)
	}
	return changed
}

// groupVersion returns what the Group and Version fields of a struct hold, if there is only one group.
func (m *Resolver) groupVersion(value flow.Value) Kind {
	origins := m.Origins(value.Select(flow.Field("Group")))
	if len(origins) == 1 && origins[0].Op() == summary.Global {
		// corev1.SchemeGroupVersion
		pkg, _ := summary.SplitName(origins[0].Instr().Name)
		declared := m.declared(pkg, "")
		return Kind{Group: declared.Group, Version: declared.Version, HasGroup: declared.HasGroup}
	}
	if len(origins) == 1 && origins[0].Instr().IsCall() {
		switch call := origins[0]; {
		case library.Has(call.Instr().Name, library.ParsesKind):
			return m.groupVersionText(call.Arg(0).Whole())
		case library.Has(call.Instr().Name, library.SameGroup), call.Role() == library.WithKind:
			return m.groupVersion(call.Arg(0).Whole())
		}
	}
	groups, all := m.Strings(value.Select(flow.Field("Group")))
	// {Version: "v1", Kind: "Secret"} is in the core group.
	isCore := func(group flow.Origin) bool { return group.IsUnset() && len(group.Instr().Fields) > 0 }
	if slices.ContainsFunc(m.AllOrigins(value.Select(flow.Field("Group"))), isCore) {
		groups = append(groups, "")
	}
	if groups = code.Unique(groups); !all || len(groups) > 1 {
		return Kind{}
	}
	versions, _ := m.Strings(value.Select(flow.Field("Version")))
	return Kind{Group: cmp.Or(groups...), Version: cmp.Or(versions...), HasGroup: true}
}

// groupVersionText is groupVersion for a string such as "apps/v1".
func (m *Resolver) groupVersionText(text flow.Value) Kind {
	if origins := m.Origins(text); len(origins) == 1 && origins[0].Instr().IsCall() {
		// groupVersion.String()
		if library.Has(origins[0].Instr().Name, library.SameGroup) {
			return m.groupVersion(origins[0].Arg(0).Whole())
		}
	}
	texts, all := m.Strings(text)
	if texts = code.Unique(texts); !all || len(texts) != 1 {
		return Kind{}
	}
	return parseGroupVersion(texts[0])
}

func parseGroupVersion(text string) Kind {
	if group, version, ok := strings.Cut(text, "/"); ok {
		return Kind{Group: group, Version: version, HasGroup: true}
	}
	return Kind{Version: text, HasGroup: text != ""}
}
