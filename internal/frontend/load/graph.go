package load

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/opvet/opvet/internal/frontend/apigroup"
	"github.com/opvet/opvet/internal/frontend/load/golist"
	"github.com/opvet/opvet/internal/frontend/load/outline"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/cache"
)

// node is a package on its way through the loader.
type node struct {
	*golist.Package
	imports    []*node
	byPath     map[string]*node // its imports
	importedBy []*node

	// done is closed by release once other packages may go on with the current step.
	done    chan struct{}
	release func()

	problems []string
	blocked  bool // something that it imports has problems

	home    string // the directory that findings point to
	sources []source

	outlining sync.Mutex
	outline   *outline.Outline

	productionImports []string // those of its files that are not test code
	testOnly          bool

	// What follow works out for a dependency.
	seesHandles bool                // it imports a client library, directly or not
	mentioned   map[string]bool     // its names that followed code uses
	helper      bool                // some of that code is in its own module, and is handed a client or the like
	handed      bool                // one of the names takes such a thing
	mentions    map[string][]string // the names that its excerpt uses in turn, by import path
	excerpt     []*ast.File         // to be checked and lowered
	excerptKey  cache.Key

	key     cache.Key // of its summary
	surface cache.Key // of what importers see of it, apart from first-party functions
	stale   bool      // to be checked in full and lowered
	lowered bool      // in this run
	result  *Package

	mutex  sync.Mutex
	wanted map[string]bool
	chosen []string // the source of the declarations that are needed

	types *types.Package
	group *apigroup.Group
	// flaw is the first error in the chosen declarations. It matters only if it spoils a type that
	// first-party code uses.
	flaw error
}

func (n *node) imported() []*node  { return n.imports }
func (n *node) importers() []*node { return n.importedBy }

func (n *node) fail(format string, args ...any) {
	n.problems = append(n.problems, fmt.Sprintf(format, args...))
}

// lookup finds an import as written.
func (n *node) lookup(written string) *node { return n.byPath[n.Resolve(written)] }

// nameOf returns the package name of an import as written.
func (n *node) nameOf(written string) string {
	if imported := n.lookup(written); imported != nil {
		return imported.Name
	}
	return "C" // the only import that is no package
}

// goVersion is Go 1.16 for a go.mod without a go line.
func (n *node) goVersion() string { return "go" + cmp.Or(n.Module.GoVersion, "1.16") }

// graph links packages to their imports. It has no cycles, even if the code does.
func graph(packages []*golist.Package) []*node {
	nodes := make([]*node, len(packages))
	earlier := map[string]*node{}
	for i, p := range packages {
		n := &node{Package: p, byPath: map[string]*node{}, home: p.Dir, seesHandles: library.HasHandles(p.ImportPath)}
		paths := p.Imports
		if len(p.CgoFiles) > 0 && p.FirstParty() {
			paths = append(slices.Clone(paths), "syscall", "runtime/cgo", "unsafe") // for the code that cgo writes
		}
		for _, path := range paths {
			switch imported := earlier[path]; {
			case path == "C" || n.byPath[path] != nil:
			case imported != nil:
				n.imports, n.byPath[path] = append(n.imports, imported), imported
				imported.importedBy = append(imported.importedBy, n)
				n.seesHandles = n.seesHandles || imported.seesHandles
			case p.Error == nil && slices.Contains(p.Imports, path):
				n.fail("%s: not analysed: its import of %s is part of a cycle or invalid", p.ImportPath, path)
			}
		}
		nodes[i], earlier[p.ImportPath] = n, n
	}
	return nodes
}

// screen finds the problems that the listing alone shows.
func (l *loader) screen() {
	for _, n := range l.nodes {
		if n.Error != nil && (n.FirstParty() || len(n.Files()) == 0) {
			n.fail("%s", describe(n.Package))
		} else if n.FirstParty() {
			if err := golist.Supported(n.ImportPath, n.Module.GoVersion); err != nil {
				n.fail("%v", err)
			}
		}
	}
	l.block()
}

func describe(p *golist.Package) string {
	message, stack := strings.TrimSpace(p.Error.Err), p.Error.ImportStack
	switch {
	case strings.HasPrefix(message, "import cycle"):
		return message + ": " + strings.Join(stack, " imports ")
	case p.Error.Pos != "":
		return p.Error.Pos + ": " + message
	case p.DepOnly && len(stack) > 0 && stack[0] != p.ImportPath:
		return fmt.Sprintf("%s: importing %s: %s", stack[0], p.ImportPath, message)
	case !strings.Contains(message, p.ImportPath):
		return p.ImportPath + ": " + message
	}
	return message
}

// block marks whatever imports a package with problems, directly or not.
func (l *loader) block() {
	for _, n := range l.nodes {
		n.blocked = slices.ContainsFunc(n.imports, (*node).broken)
	}
}

func (n *node) broken() bool { return n.blocked || n.problems != nil }

// culprit is the package whose problems block n.
func (n *node) culprit() *node {
	for n.blocked {
		if n = n.imports[slices.IndexFunc(n.imports, (*node).broken)]; n.problems != nil {
			break
		}
	}
	return n
}
