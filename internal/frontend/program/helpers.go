package program

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Usage tells which of a package's functions a program can do without. A check may look at any function,
// also one that nothing calls, to learn who sets a field or removes a finalizer. A helper tells it nothing
// of the kind: it only computes from its arguments. A program has an imported helper only if it uses it,
// so a change to any other cannot change its answers.
type Usage struct {
	// Helpers has the helpers that each helper names.
	Helpers map[string][]string
	// Uses are the functions, of the package and of its imports, that the rest of it names.
	Uses []string
}

// UsageOf works out the usage of a package.
func UsageOf(pkg *summary.Package) Usage {
	u := Usage{Helpers: map[string][]string{}}
	named := map[*summary.Func][]string{}
	for _, f := range pkg.Funcs {
		if named[f] = functionsNamed(pkg, f); onlyComputes(pkg, f) {
			u.Helpers[f.Name] = named[f]
		}
	}
	// A call of any other function is where that function's arguments may come from.
	isOther := func(name string) bool { _, isHelper := u.Helpers[name]; return !isHelper }
	for before := -1; before != len(u.Helpers); {
		before = len(u.Helpers)
		for name, callees := range u.Helpers {
			// A function literal needs the function around it.
			if outer, _, _ := strings.Cut(name, "$"); isOther(outer) || slices.ContainsFunc(callees, isOther) {
				delete(u.Helpers, name)
			}
		}
	}
	for _, f := range pkg.Funcs {
		if isOther(f.Name) {
			u.Uses = append(u.Uses, named[f]...)
		}
	}
	slices.Sort(u.Uses)
	u.Uses = slices.Compact(u.Uses)
	return u
}

// Unused returns the helpers that a program does without, given the usage of its root and of all its imports.
func Unused(root Usage, imports []Usage) map[string]bool {
	unused, callees := map[string]bool{}, map[string][]string{}
	for _, u := range imports {
		for name, named := range u.Helpers {
			unused[name], callees[name] = true, named
		}
	}
	var use func(names []string)
	use = func(names []string) {
		for _, name := range names {
			if unused[name] {
				delete(unused, name)
				use(callees[name])
			}
		}
	}
	use(root.Uses)
	for _, u := range imports {
		use(u.Uses)
	}
	return unused
}

// functionsNamed lists the functions and literals, of a package and its imports, that a function refers to.
func functionsNamed(pkg *summary.Package, f *summary.Func) (names []string) {
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == summary.Call || in.Op == summary.FuncRef || in.Op == summary.Closure {
			path, _ := summary.SplitName(in.Name)
			if (path == pkg.Path || slices.Contains(pkg.Imports, path)) && !slices.Contains(names, in.Name) {
				names = append(names, in.Name)
			}
		}
	}
	return names
}

// onlyComputes reports whether a function is a helper, if all that it names are.
func onlyComputes(pkg *summary.Package, f *summary.Func) bool {
	path, name := summary.SplitName(f.Name)
	if path != pkg.Path || name == "init" || strings.HasPrefix(name, "init#") || name == "main" {
		return false // a method can run without being named, as these do
	}
	for i := range f.Instrs {
		if isEvidence(pkg, f, &f.Instrs[i]) {
			return false
		}
	}
	return true
}

// isEvidence reports whether a check may learn from an instruction that never runs.
func isEvidence(pkg *summary.Package, f *summary.Func, in *summary.Instr) bool {
	switch in.Op {
	case summary.Const:
		return kubernetes.PatchesFinalizers(in.Name)
	case summary.Alloc:
		return in.Type.Elem.Class == summary.Struct && !isStandard(in.Type.Elem.Named)
	case summary.Store, summary.MapUpdate:
		base := (&Func{Func: f}).Base(in.Args[0])
		return f.Instrs[base].Op != summary.Alloc && f.Instrs[base].Op != summary.Make
	case summary.Composite:
		return !isStandard(in.Owner)
	case summary.FieldAddr, summary.FieldValue:
		path, _ := summary.SplitName(in.Owner)
		return !isStandard(in.Owner) && !kubernetes.InClientGoScheme(path) && !library.IsAPIMachinery(path)
	case summary.BinOp:
		// if spec.Replicas != nil
		tested := &f.Instrs[in.Args[0]]
		return tested.Type.Class == summary.Pointer && tested.Op != summary.Param
	case summary.Call, summary.Invoke:
		return isEvidentCall(pkg, f, in)
	case summary.Global, summary.Bound, summary.CallValue, summary.Send, summary.Recv, summary.Select:
		return true
	}
	return false
}

func isEvidentCall(pkg *summary.Package, f *summary.Func, in *summary.Instr) bool {
	switch library.Classify(f, in).Role {
	case library.Log, library.Format, library.ErrorText, library.NewError, library.Errorf, library.TestError,
		library.Getter, library.Equal, library.IsZero, library.FindCondition, library.PointerTo:
		return false
	case library.None:
		path, _ := summary.SplitName(in.Name)
		isContext := func(arg int) bool { return f.Instrs[arg].Type.Is(summary.Context) }
		takesContext := slices.ContainsFunc(in.Args, isContext)
		return in.Op == summary.Invoke || takesContext || path != pkg.Path && !isStandard(in.Name)
	}
	return true
}

// isStandard reports whether a qualified name, if it is one, is from a part of the standard library for plain data.
func isStandard(name string) bool {
	path, _, _ := strings.Cut(name, ".")
	first, _, _ := strings.Cut(path, "/")
	return name == "" || slices.Contains(dataPackages, first) && !strings.Contains(name[len(path):], "/")
}

var dataPackages = []string{
	"bytes", "cmp", "crypto", "encoding", "errors", "fmt", "hash", "maps", "math", "path", "regexp", "slices", "sort",
	"strconv", "strings", "time", "unicode",
}

// leaveOutUnused drops the helpers that the program does not use. Other programs share its packages.
func (p *Program) leaveOutUnused() {
	imports := p.Packages[:len(p.Packages)-1]
	usages := make([]Usage, len(imports))
	for i, pkg := range imports {
		usages[i] = pkg.usage
	}
	p.unused = Unused(p.Root.usage, usages)
	isUnused := func(f *Func) bool { return p.unused[f.Name] }
	for i, pkg := range imports {
		if len(pkg.usage.Helpers) > 0 && slices.ContainsFunc(pkg.Funcs, isUnused) {
			part := *pkg
			part.Funcs = slices.DeleteFunc(slices.Clone(pkg.Funcs), isUnused)
			imports[i] = &part
		}
	}
}

// appendUsed appends the sites that lie in functions which the program has.
func (p *Program) appendUsed(list, sites []Site) []Site {
	for _, site := range sites {
		if !p.unused[site.Func.Name] {
			list = append(list, site)
		}
	}
	return list
}
