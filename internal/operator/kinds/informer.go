package kinds

import (
	"path"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// OfInformer returns the kinds in a client-go informer, or in its store or lister.
func (m *Resolver) OfInformer(informer flow.Value) Set {
	type key struct{ flow.Value }
	return code.Memo(m.Code, key{informer}, func() (found Set) {
		seen := map[flow.Value]bool{}
		for values := []flow.Value{informer}; len(values) > 0; values = values[1:] {
			if kind, ok := m.ofTypedInformer(values[0]); ok {
				found.add(kind)
				continue
			}
			for _, origin := range m.Origins(values[0]) {
				if seen[origin.Value] {
					continue
				}
				seen[origin.Value] = true
				if library.IsInformerPart(origin.Instr()) {
					values = append(values, origin.Arg(0).Whole())
				} else {
					found.Merge(m.ofNewInformer(origin))
				}
			}
		}
		found.Open = found.Open || len(found.List) == 0
		return found
	})
}

// ofTypedInformer reads the kind from the name of a generated informer's type.
func (m *Resolver) ofTypedInformer(informer flow.Value) (Kind, bool) {
	if !informer.Path.Empty() {
		return Kind{}, false
	}
	pkg, name, ok := library.TypedInformerKind(informer.Type())
	return m.generatedKind(pkg, name), ok
}

func (m *Resolver) ofNewInformer(made flow.Origin) Set {
	if kind, ok := m.ofTypedInformer(made.Value); ok {
		return Set{List: []Kind{kind}}
	}
	switch call := made.Library(); {
	case call.Role == library.NewInformer && call.Text == library.InOptions:
		return m.Of(made.Subject().Select(flow.Field("ObjectType")))
	case call.Role == library.NewInformer, call.Role == library.GetInformer:
		return m.Of(made.Subject().Whole())
	case !made.Instr().IsCall():
		return Set{Open: true}
	}
	if pkg, name, ok := library.InformerConstructorKind(made.Instr().Name); ok {
		return Set{List: []Kind{m.generatedKind(pkg, name)}}
	}
	// factory.ForResource(gvr)
	for _, arg := range made.Args() {
		if arg.Type().Named == library.GroupVersionResource {
			return m.OfResources(m.ResourcesNamed(arg.Whole())).InForm(informerForm(made.Instr().Name))
		}
	}
	return Set{Open: true}
}

func informerForm(maker string) Form {
	if form := library.Detail(maker, library.InformerForm); form != "" {
		return Form(form)
	}
	return Typed
}

// InformerCalls lists the calls that lead back from an informer to its factory, the nearest first.
func (m *Resolver) InformerCalls(informer flow.Value) (calls []flow.Ref) {
	for values := []flow.Value{informer}; len(values) > 0; values = values[1:] {
		for _, origin := range m.Origins(values[0]) {
			if !origin.Instr().IsCall() || slices.Contains(calls, origin.Ref) {
				continue
			}
			// factory.Apps().V1().Deployments().Informer()
			if calls = append(calls, origin.Ref); origin.Op() == summary.Invoke {
				values = append(values, origin.Arg(0).Whole())
			}
		}
	}
	return calls
}

// generatedKind finds the kind of a generated informer, whose package ends in the group's short name and the version.
func (m *Resolver) generatedKind(pkg, name string) Kind {
	version, folder := path.Base(pkg), path.Base(path.Dir(pkg))
	named := slices.DeleteFunc(slices.Clone(m.mentioned()), func(k Kind) bool {
		return k.Name != name || k.Version != "" && k.Version != version
	})
	for _, kind := range named {
		home, _ := summary.SplitName(kind.Type)
		if len(named) == 1 || path.Base(path.Dir(home)) == folder {
			return kind
		}
	}
	kind := Kind{Name: name, Version: version, Form: Typed}
	if api, ok := library.BuiltInInformerAPI(pkg); ok {
		kind.Group, _, kind.HasGroup = kubernetes.GroupOfPackage(api)
		kind.Type = api + "." + name
	}
	return kind
}

// mentioned lists the kinds whose Go types the program declares or uses.
func (m *Resolver) mentioned() []Kind {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []Kind {
		var all Set
		seen := map[string]bool{}
		note := func(t *summary.Type) {
			if t.Is(summary.Object) && !seen[t.Named] {
				seen[t.Named] = true
				if kind, ok := m.OfType(t); ok {
					all.List = append(all.List, kind)
				}
			}
		}
		for _, pkg := range m.Packages {
			for i := range pkg.Decls {
				note(pkg.Decls[i].Type)
			}
			for _, f := range pkg.Funcs {
				for i := range f.Instrs {
					note(f.Instrs[i].Type)
				}
			}
		}
		return all.List
	})
}
