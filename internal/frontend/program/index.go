package program

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Package is a summary with its indexes.
type Package struct {
	*summary.Package
	Funcs []*Func
	// Own is the interest of all its functions, without what they call.
	Own Interest

	usage    Usage
	funcs    map[string]*Func
	decls    map[string]*summary.Decl
	byMethod map[string][]*summary.Decl
	sites    map[siteKey][]Site
	// signatures are the types of its function values.
	signatures []string
}

type siteSort uint8

const (
	callSite siteSort = iota
	invokeSite
	mentionSite
	signatureSite
	remoteStoreSite
	initialiserSite
	loadSite
	globalSite
	mapUpdateSite
)

type siteKey struct {
	sort        siteSort
	name, field string
}

func (p *Program) find(key siteKey) []Site {
	found, ok := p.sites[key]
	if !ok {
		for _, pkg := range p.Packages {
			found = p.appendUsed(found, pkg.sites[key])
		}
		p.sites[key] = found
	}
	return found
}

// Calls lists the static calls of a function.
func (p *Program) Calls(f *Func) []Site { return p.find(siteKey{sort: callSite, name: f.Name}) }

// Invokes lists the interface calls that may reach a method.
func (p *Program) Invokes(f *Func) []Site {
	_, name := summary.SplitName(f.Name)
	return slices.DeleteFunc(slices.Clone(p.find(siteKey{sort: invokeSite, name: name})), func(site Site) bool {
		iface := site.Func.Instrs[site.Instr().Args[0]].Type
		return len(site.Instr().Args) != f.Params ||
			!slices.ContainsFunc(p.Implementations(iface, name), func(i Implementation) bool { return i.Func == f })
	})
}

// Mentions lists the places that take a function as a value.
func (p *Program) Mentions(f *Func) []Site { return p.find(siteKey{sort: mentionSite, name: f.Name}) }

// RemoteStores lists the stores to a field of a struct that the storing function did not make.
func (p *Program) RemoteStores(field summary.Field) []Site {
	return p.find(siteKey{remoteStoreSite, field.Owner, field.Name})
}

// Initialisers lists the literals that set a field, and the stores to it in a new struct.
func (p *Program) Initialisers(field summary.Field) []Site {
	return p.find(siteKey{initialiserSite, field.Owner, field.Name})
}

// FieldUses lists the selections of a first-party field that are not only stored to.
func (p *Program) FieldUses(field summary.Field) []Site {
	return p.find(siteKey{loadSite, field.Owner, field.Name})
}

// GlobalUses lists the references to a package-level variable, one for each function.
func (p *Program) GlobalUses(name string) []Site {
	return p.find(siteKey{sort: globalSite, name: name})
}

// MapUpdates lists the updates of, and merges into, maps of that type.
func (p *Program) MapUpdates(t *summary.Type) []Site {
	return p.find(siteKey{sort: mapUpdateSite, name: t.Name})
}

// IsAPIType reports whether the named type is a Kubernetes object or part of one. Such values come
// from the cluster, so what the program stores in one of them says nothing about another.
func (p *Program) IsAPIType(named string) bool {
	pkg, _ := summary.SplitName(named)
	_, ok := p.Group(pkg)
	return ok || library.IsAPIMachinery(pkg) || kubernetes.InClientGoScheme(pkg)
}

func (p *Program) index(source *summary.Package) *Package {
	pkg := &Package{
		Package:  source,
		usage:    UsageOf(source),
		funcs:    make(map[string]*Func, len(source.Funcs)),
		decls:    make(map[string]*summary.Decl, len(source.Decls)),
		byMethod: map[string][]*summary.Decl{},
		sites:    map[siteKey][]Site{},
	}
	p.byPath[source.Path] = pkg
	for i := range source.Decls {
		decl := &source.Decls[i]
		pkg.decls[decl.Type.Named] = decl
		for _, method := range decl.Methods {
			pkg.byMethod[method.Name] = append(pkg.byMethod[method.Name], decl)
		}
	}
	for _, function := range source.Funcs {
		f := &Func{Func: function, Pkg: pkg}
		pkg.Funcs, pkg.funcs[f.Name] = append(pkg.Funcs, f), f
	}
	for _, f := range pkg.Funcs {
		f.links = make([]link, len(f.Instrs))
		for i := range f.Instrs {
			p.indexInstr(Site{f, i})
		}
		pkg.Own |= f.Own
	}
	return pkg
}

func (p *Program) indexInstr(site Site) {
	f, in := site.Func, site.Instr()
	add := func(sort siteSort, name, field string) {
		key := siteKey{sort, name, field}
		if sort == signatureSite && f.Pkg.sites[key] == nil {
			f.Pkg.signatures = append(f.Pkg.signatures, name)
		}
		f.Pkg.sites[key] = append(f.Pkg.sites[key], site)
	}
	switch in.Op {
	case summary.Call, summary.Invoke, summary.CallValue:
		p.indexCall(site, add)
	case summary.Closure, summary.FuncRef, summary.Bound:
		if callee := p.Func(in.Name); callee != nil {
			f.links[site.Index].callee = callee
			f.refersTo(callee)
			add(mentionSite, in.Name, "")
			add(signatureSite, in.Type.Name, "")
		} else if in.Op == summary.Bound {
			f.invokes(f.Instrs[in.Args[0]].Type, in.Name)
			add(signatureSite, in.Type.Name, "")
		}
	case summary.Global:
		add(globalSite, in.Name, "")
	case summary.MapUpdate:
		add(mapUpdateSite, f.Instrs[in.Args[0]].Type.Name, "")
	case summary.FieldAddr, summary.FieldValue:
		if p.Home(in.Owner) != nil {
			add(loadSite, in.Owner, in.Name)
		}
	case summary.Composite:
		if pkg, _ := summary.SplitName(in.Owner); !kubernetes.InClientGoScheme(pkg) && !library.IsAPIMachinery(pkg) {
			for _, field := range in.Fields {
				add(initialiserSite, in.Owner, field)
			}
		}
		if in.Owner == library.OwnerReference {
			f.note(site.Index, Owners)
		}
		if in.Owner == library.Result && len(in.Fields) > 0 {
			f.note(site.Index, Requeues)
		}
		p.indexHandOver(site, in.Owner, in.Args)
	case summary.Store:
		if address := &f.Instrs[in.Args[0]]; address.Op == summary.FieldAddr {
			sort := remoteStoreSite
			if f.Instrs[f.Base(in.Args[0])].Op == summary.Alloc {
				sort = initialiserSite
			}
			if add(sort, address.Owner, address.Name); address.Owner == library.Result {
				f.note(site.Index, Requeues)
			}
			p.indexHandOver(site, address.Owner, in.Args[1:])
		}
	case summary.Box:
		if methods := p.HandedMethods(site); len(methods) > 0 {
			f.note(site.Index, 0)
			for _, method := range methods {
				f.refersTo(method.Func)
			}
		}
	case summary.Range:
		// for pod := range r.pods(ctx)
		if f.Instrs[in.Args[0]].Type.Class == summary.Signature {
			f.callsValue(in.Args[0])
			f.note(site.Index, 0)
		}
	case summary.Select, summary.Recv:
		if !f.Pkg.Dependency {
			f.note(site.Index, Waits)
		}
	}
}

func (p *Program) indexCall(site Site, add func(sort siteSort, name, field string)) {
	f, in := site.Func, site.Instr()
	call := library.Classify(f.Func, in)
	if method := p.boundMethod(site); method != nil {
		// The function value stands where the receiver would.
		if bound := library.Classify(f.Func, &summary.Instr{Op: summary.Invoke, Name: method.Name, Args: in.Args, Type: in.Type}); bound.Role == library.Request {
			call = bound
		}
	}
	for _, arg := range in.Args {
		if f.Instrs[arg].Type.Class == summary.Signature {
			f.callsValue(arg)
		}
	}
	if callee := p.Func(in.Name); callee != nil && !replacesBody(call, callee) {
		f.links[site.Index].callee = callee
		f.refersTo(callee)
		f.note(site.Index, 0)
		add(callSite, in.Name, "")
		return
	}
	interest, takesFunc := interestOf(call), false
	f.links[site.Index].call = call
	for _, arg := range in.Args {
		t := f.Instrs[arg].Type
		takesFunc = takesFunc || t.Class == summary.Signature || t.Class == summary.Slice && t.Elem.Class == summary.Signature
		if library.IsController(t) {
			interest |= SetUp
		}
	}
	isDynamic := call.Role == library.None && in.Op != summary.Call
	if in.Op == summary.Invoke && (isDynamic || call.Role == library.CacheSync) {
		_, name := summary.SplitName(in.Name)
		f.invokes(f.Instrs[in.Args[0]].Type, in.Name)
		add(invokeSite, name, "")
	}
	if call.Role == library.MutateArg && call.Text == "merge" {
		add(mapUpdateSite, f.Instrs[in.Args[0]].Type.Name, "")
	}
	if interest != 0 || takesFunc || isDynamic {
		f.note(site.Index, interest)
	}
}

// replacesBody reports whether a call's description is better than the source of what it calls.
func replacesBody(call *library.Call, callee *Func) bool {
	isCopy := call.Role == library.DeepCopy || call.Role == library.DeepCopyInto
	return isCopy || call.ByUser || call.Role != library.None && callee.Pkg.Dependency
}

// boundMethod returns the method value that a call's function certainly is, or nil.
func (p *Program) boundMethod(call Site) *summary.Instr {
	if call.Instr().Op != summary.CallValue {
		return nil
	}
	value := Site{call.Func, call.Instr().Args[0]}
	if value.Instr().Op == summary.Load {
		value = p.onlyAssigned(Site{value.Func, value.Instr().Args[0]})
	}
	if value.Instr().Op != summary.Bound {
		return nil
	}
	return value.Instr()
}

// onlyAssigned returns the one value that a captured variable is given, or else the variable.
func (p *Program) onlyAssigned(variable Site) Site {
	f := variable.Func
	if variable.Instr().Op != summary.Free {
		return variable
	}
	parent := p.Func(f.Name[:strings.LastIndexByte(f.Name, '$')])
	made := slices.IndexFunc(parent.Instrs, func(in summary.Instr) bool { return in.Op == summary.Closure && in.Name == f.Name })
	if made < 0 {
		return variable
	}
	outer := parent.Instrs[made].Args[variable.Index-f.Params]
	if uses := parent.Uses(outer); len(uses) == 2 && parent.Instrs[uses[0]].Op == summary.Store {
		return Site{parent, parent.Instrs[uses[0]].Args[1]}
	}
	return variable
}

// indexHandOver notes functions and controllers that are put in a third-party struct.
func (p *Program) indexHandOver(site Site, owner string, values []int) {
	if owner == "" || p.Home(owner) != nil {
		return
	}
	for _, value := range values {
		switch t := site.Func.Instrs[value].Type; {
		case t.Class == summary.Signature:
			site.Func.note(site.Index, 0)
		case library.IsController(t):
			site.Func.note(site.Index, SetUp)
		}
	}
}

// HandedMethods lists the methods that third-party code can call once a Box has put a first-party
// value in one of its interfaces. So can generated code, such as a gRPC server, whose interfaces
// have no Decl. Reconcile is left to the model, which knows the controller.
func (p *Program) HandedMethods(box Site) []Implementation {
	in := box.Instr()
	concrete := box.Func.Instrs[in.Args[0]].Type
	if !strings.Contains(in.Type.Named, "/") || p.Decl(in.Type.Named) != nil || in.Type.Is(summary.Reconciler|summary.Object) {
		return nil
	}
	if box.Func.IsInit() && len(box.Func.Uses(box.Index)) == 0 { // var _ http.Handler = &server{}
		return nil
	}
	var handed []Implementation
	for _, name := range in.Type.Methods {
		if method := p.Method(concrete.Named, name); method != nil {
			if function := p.Func(method.Func); function != nil {
				handed = append(handed, Implementation{function, method})
			}
		}
	}
	return handed
}
