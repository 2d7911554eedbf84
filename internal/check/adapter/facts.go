package adapter

import (
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet/internal/frontend/apigroup"
	"github.com/opvet/opvet/internal/frontend/lower"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/directive"
)

// packageFact is what a package tells its importers. A third-party package has one only if it
// declares an API group. It holds no token.Pos and no absolute path, because golangci-lint shares
// its cache between checkouts.
type packageFact struct {
	// HasGroup is needed because the core group's name is empty.
	HasGroup bool
	Group    apigroup.Group

	Summary *packedSummary
	// Relayed are the summaries of all first-party imports, direct or not, sorted by path.
	// go vet shows a package the facts of its direct imports only.
	Relayed []*packedSummary
	// Failure says why a first-party package has no summary.
	Failure string
}

func (*packageFact) AFact() {}

func (f *packageFact) String() string {
	return fmt.Sprintf("opvet(group=%q summary=%t relayed=%d)", f.Group.Name, f.Summary != nil, len(f.Relayed))
}

var errThirdParty = errors.New("it is not in the main module, the workspace or a module replaced by a folder")

// factsAnalyzer requires no other analyzer, since that would run on every dependency.
func factsAnalyzer(options Options) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "opvetfacts",
		Doc:        "summarise first-party packages for opvet's checks",
		FactTypes:  []analysis.Fact{new(packageFact)},
		ResultType: reflect.TypeFor[*unit](),
		Run:        func(pass *analysis.Pass) (any, error) { return exportFact(pass, options), nil },
	}
}

func exportFact(pass *analysis.Pass, options Options) *unit {
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		return strings.HasSuffix(directive.Position(pass.Fset, file.Package).Filename, "_test.go")
	})
	if len(files) == 0 || pass.Pkg.Name() == "main" && strings.HasSuffix(pass.Pkg.Path(), ".test") {
		return &unit{} // an external test package, or the generated main of a test binary
	}
	fact := new(packageFact)
	fact.Group, fact.HasGroup = apigroup.Read(pass.Pkg, files)
	if !options.LocalReplacement && !firstParty(pass) {
		if fact.HasGroup {
			pass.ExportPackageFact(fact)
		}
		return &unit{err: errThirdParty}
	}

	defer pass.ExportPackageFact(fact)
	imports := importedFacts(pass, files)
	root, err := summarise(pass, imports)
	if err != nil {
		fact.Failure = err.Error()
		return &unit{err: err}
	}
	fact.Summary = pack(root)
	var reachable map[string]*packedSummary
	if options.KeepsAllFacts {
		reachable = keptSummaries(pass)
	} else {
		reachable = relayedSummaries(imports)
		for _, path := range slices.Sorted(maps.Keys(reachable)) {
			fact.Relayed = append(fact.Relayed, reachable[path])
		}
	}
	return newUnit(root, reachable, newSources(pass, files))
}

// firstParty cannot use Module.Main, which go vet leaves false.
func firstParty(pass *analysis.Pass) bool {
	m := pass.Module
	if m == nil || m.Path == "" {
		return pass.Pkg.Path() == "command-line-arguments"
	}
	return m.Version == "" || m.Replace != nil && m.Replace.Version == ""
}

func modulePath(pass *analysis.Pass) string {
	if pass.Module == nil {
		return ""
	}
	return pass.Module.Path
}

// importedFacts returns the facts of what files import. A test variant of the package imports more,
// and that must be no evidence.
func importedFacts(pass *analysis.Pass, files []*ast.File) map[string]*packageFact {
	imported := map[string]bool{}
	for _, file := range files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			imported[path] = true
		}
	}
	facts := map[string]*packageFact{}
	for _, pkg := range pass.Pkg.Imports() {
		if fact := new(packageFact); imported[pkg.Path()] && pass.ImportPackageFact(pkg, fact) {
			facts[pkg.Path()] = fact
		}
	}
	return facts
}

func summarise(pass *analysis.Pass, imports map[string]*packageFact) (root *summary.Package, err error) {
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		// With part of the evidence missing, a check could report what is not so.
		if failure := imports[path].Failure; failure != "" {
			return nil, fmt.Errorf("it imports %s: %s", path, failure)
		}
	}
	defer recoverAsError(&err)
	return lower.Package(lower.Input{
		Fset:       pass.Fset,
		Files:      pass.Files,
		Pkg:        pass.Pkg,
		Info:       pass.TypesInfo,
		Module:     modulePath(pass),
		FirstParty: func(path string) bool { return imports[path] != nil && imports[path].Summary != nil },
		Group: func(path string) (apigroup.Group, bool) {
			if fact := imports[path]; fact != nil {
				return fact.Group, fact.HasGroup
			}
			return apigroup.Group{}, false
		},
	})
}

func recoverAsError(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error: %v", cause)
	}
}

func keptSummaries(pass *analysis.Pass) map[string]*packedSummary {
	summaries := map[string]*packedSummary{}
	for _, kept := range pass.AllPackageFacts() {
		if fact, ok := kept.Fact.(*packageFact); ok && fact.Summary != nil {
			summaries[fact.Summary.Path] = fact.Summary
		}
	}
	return summaries
}

func relayedSummaries(imports map[string]*packageFact) map[string]*packedSummary {
	summaries := map[string]*packedSummary{}
	for path, fact := range imports {
		if fact.Summary != nil {
			summaries[path] = fact.Summary
		}
		for _, relayed := range fact.Relayed {
			summaries[relayed.Path] = relayed
		}
	}
	return summaries
}
