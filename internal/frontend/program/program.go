// Package program links the summaries of a package and its first-party imports, and answers the
// questions about them that need no calling context.
package program

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// Program is a package with all that it imports of first-party code. It is not safe for concurrent
// use, but its packages and functions are, and are shared between programs.
type Program struct {
	Root *Package
	// Packages has every package after those that it imports, without the helpers that the program does not
	// use. All but Root may be copies, so tell them by their paths.
	Packages []*Package
	// ModuleFiles are the files of the root package's module; nil if they are not known.
	ModuleFiles fs.FS

	byPath   map[string]*Package
	unused   map[string]bool // helpers, by name
	groups   map[string]summary.Group
	reaches  map[*Func]Interest
	handed   map[string]Interest // by signature
	writes   map[*Func]uint64
	requests map[*Func]int
	builds   map[*Func]bool
	sites    map[siteKey][]Site
	methods  map[methodKey][]Implementation
}

// Site is one instruction.
type Site struct {
	Func  *Func
	Index int
}

// Instr returns the instruction.
func (s Site) Instr() *summary.Instr { return &s.Func.Instrs[s.Index] }

// New links root with its imports; lookup may return nil for a package that it does not have.
func New(root *summary.Package, lookup func(path string) *summary.Package) *Program {
	p := &Program{
		byPath:   map[string]*Package{},
		reaches:  map[*Func]Interest{},
		handed:   map[string]Interest{},
		writes:   map[*Func]uint64{},
		requests: map[*Func]int{},
		builds:   map[*Func]bool{},
		sites:    map[siteKey][]Site{},
		methods:  map[methodKey][]Implementation{},
	}
	p.Root = p.link(root, lookup)
	p.leaveOutUnused()
	return p
}

func (p *Program) link(source *summary.Package, lookup func(string) *summary.Package) *Package {
	p.byPath[source.Path] = nil
	for _, path := range source.Imports {
		if _, seen := p.byPath[path]; seen {
			continue
		}
		if imported := lookup(path); imported != nil {
			p.link(imported, lookup)
		}
	}
	pkg := source.Derived(func() any { return p.seenFrom(source).index(source) }).(*Package)
	p.byPath[source.Path] = pkg
	p.Packages = append(p.Packages, pkg)
	return pkg
}

// seenFrom has only what a package imports, so that its index is the same whichever program builds it.
func (p *Program) seenFrom(source *summary.Package) *Program {
	view := &Program{byPath: map[string]*Package{}}
	for paths := slices.Clone(source.Imports); len(paths) > 0; paths = paths[1:] {
		if pkg := p.byPath[paths[0]]; pkg != nil && view.byPath[pkg.Path] == nil {
			view.byPath[pkg.Path], paths = pkg, append(paths, pkg.Imports...)
		}
	}
	return view
}

// IsBinary reports whether the program is a main package, and so has all the evidence there is.
func (p *Program) IsBinary() bool { return p.Root.Name == "main" }

// Package returns the first-party package with that path, or nil.
func (p *Program) Package(path string) *Package { return p.byPath[path] }

// Home returns the first-party package that declares a qualified name, or nil.
func (p *Program) Home(name string) *Package {
	// The last element of an import path may hold dots too.
	for at := strings.LastIndexByte(name, '/') + 1; at < len(name); at++ {
		if name[at] == '.' {
			if pkg := p.byPath[name[:at]]; pkg != nil {
				return pkg
			}
		}
	}
	return nil
}

// InProject reports whether the project's own code declares a qualified name. Home also knows the
// dependencies whose source was read.
func (p *Program) InProject(name string) bool {
	pkg := p.Home(name)
	return pkg != nil && !pkg.Dependency
}

// Func returns the function of that name, or nil if the program does not have its body.
func (p *Program) Func(name string) *Func {
	if pkg := p.Home(name); pkg != nil && !p.unused[name] {
		return pkg.funcs[name]
	}
	return nil
}

// Decl returns the first-party type of that name, or nil.
func (p *Program) Decl(named string) *summary.Decl {
	if pkg := p.Home(named); pkg != nil {
		return pkg.decls[named]
	}
	return nil
}

// Group returns the API group that a package, first-party or not, declares.
func (p *Program) Group(path string) (summary.Group, bool) {
	if p.groups == nil {
		p.groups = map[string]summary.Group{}
		for _, pkg := range p.Packages {
			for _, group := range pkg.Groups {
				p.groups[group.Pkg] = group
			}
		}
	}
	group, ok := p.groups[path]
	return group, ok
}

// Method returns the method that a first-party type has under that name, or nil.
func (p *Program) Method(named, name string) *summary.Method {
	if decl := p.Decl(named); decl != nil {
		return methodOf(decl, name)
	}
	return nil
}

func methodOf(decl *summary.Decl, name string) *summary.Method {
	if at := slices.IndexFunc(decl.Methods, func(m summary.Method) bool { return m.Name == name }); at >= 0 {
		return &decl.Methods[at]
	}
	return nil
}

// Implementation is a method that an interface call may reach.
type Implementation struct {
	Func   *Func
	Method *summary.Method
}

type methodKey struct{ iface, name string }

// Implementations lists the first-party methods of that name whose types have all the interface's methods.
func (p *Program) Implementations(iface *summary.Type, name string) []Implementation {
	key := methodKey{iface.Name, name}
	found, ok := p.methods[key]
	if ok {
		return found
	}
	for _, pkg := range p.Packages {
		for _, decl := range pkg.byMethod[name] {
			method := methodOf(decl, name)
			function := p.Func(method.Func)
			if function == nil || slices.ContainsFunc(found, func(i Implementation) bool { return i.Func == function }) {
				continue
			}
			if implements(decl, iface) {
				found = append(found, Implementation{function, method})
			}
		}
	}
	p.methods[key] = found
	return found
}

func implements(decl *summary.Decl, iface *summary.Type) bool {
	if iface.Is(summary.Reconciler) && !decl.Type.Is(summary.Reconciler) {
		return false
	}
	// API types also have the accessors of their metadata, which their Decl leaves out.
	if iface.Is(summary.Object) {
		return decl.Type.Is(summary.Object)
	}
	return !slices.ContainsFunc(iface.Methods, func(name string) bool { return methodOf(decl, name) == nil })
}
