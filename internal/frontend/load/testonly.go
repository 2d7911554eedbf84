package load

import (
	"bytes"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"

	"github.com/opvet/opvet/internal/knowledge/library"
)

// markTestCode marks the files of n that are written with a test library.
func (n *node) markTestCode() {
	n.productionImports = n.Imports
	if !slices.ContainsFunc(n.Imports, library.IsTestLibrary) {
		return
	}
	n.productionImports = nil
	for i, file := range n.sources {
		mode := parser.ImportsOnly
		if bytes.Contains(file.text, []byte("testing.")) {
			mode = parser.SkipObjectResolution
		}
		// The type-check reports a syntax error.
		syntax, _ := parser.ParseFile(token.NewFileSet(), file.path, file.text, mode)
		if n.sources[i].testCode = library.IsTestCode(syntax); n.sources[i].testCode {
			continue
		}
		for _, spec := range syntax.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			n.productionImports = append(n.productionImports, path)
		}
	}
}

// markTestOnly marks the packages that serve tests and that no other code imports. That can be known
// only of a module that is listed whole.
func (l *loader) markTestOnly(testImports map[string][]string) {
	forTests, forProduction := map[string]bool{}, map[string]bool{}
	for _, paths := range testImports {
		for _, path := range paths {
			forTests[path] = true
		}
	}
	for _, n := range slices.Backward(l.nodes) {
		if !n.FirstParty() {
			n.productionImports = n.Imports
		} else if _, whole := testImports[n.Module.Path]; whole && !forProduction[n.ImportPath] {
			servesTests := forTests[n.ImportPath] || slices.ContainsFunc(n.sources, func(s source) bool { return s.testCode })
			n.testOnly = servesTests && n.Name != "main" && !n.hasController()
		}
		for _, imported := range n.imports {
			switch path := imported.ImportPath; {
			case !imported.FirstParty():
			case n.testOnly || !slices.Contains(n.productionImports, path):
				forTests[path] = true
			default:
				forProduction[path] = true
			}
		}
	}
}

var reconcileMethod = regexp.MustCompile(`(?m)^func \(.*\) Reconcile\w*\(`)

// hasController spares a controller that other modules run, and that only its tests import here.
func (n *node) hasController() bool {
	return slices.ContainsFunc(n.productionImports, library.IsWorkQueue) ||
		slices.ContainsFunc(n.sources, func(s source) bool { return !s.testCode && reconcileMethod.Match(s.text) })
}
