package library

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"
)

var testLibraries = []string{
	"testing", "github.com/onsi/ginkgo", "github.com/onsi/gomega", "github.com/stretchr/testify",
	"github.com/golang/mock", "go.uber.org/mock", "gotest.tools", "k8s.io/kubernetes/test",
	"sigs.k8s.io/controller-runtime/pkg/envtest", "sigs.k8s.io/e2e-framework", "sigs.k8s.io/cluster-api/test/framework",
}

// IsTestLibrary reports whether a package is there to write tests with.
func IsTestLibrary(path string) bool { return isBelow(path, testLibraries) }

// IsTestCode reports whether a file is written with a test library.
func IsTestCode(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		path, _ := strconv.Unquote(spec.Path.Value)
		if path == "testing" && spec.Name == nil {
			return usesTesting(file)
		}
		return IsTestLibrary(path)
	})
}

// usesTesting tells a file of test helpers from production code that has a hook for tests among its
// functions: func WithClock(_ testing.TB, c clock.Clock) Option
func usesTesting(file *ast.File) bool {
	hasHelper, hasOther := false, false
	for _, decl := range file.Decls {
		function, isFunction := decl.(*ast.FuncDecl)
		switch mentions := mentionsTesting(decl); {
		case mentions && !isFunction:
			return true
		case mentions:
			hasHelper = true
		case isFunction && (function.Name.IsExported() || function.Recv != nil):
			hasOther = true
		}
	}
	return hasHelper && !hasOther
}

// mentionsTesting does not count testing.Testing(), with which production code asks whether it is under test.
func mentionsTesting(decl ast.Decl) bool {
	for node := range ast.Preorder(decl) {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name != "Testing" {
			if pkg, ok := selector.X.(*ast.Ident); ok && pkg.Name == "testing" {
				return true
			}
		}
	}
	return false
}

// IsWorkQueue reports whether a package holds the queue that controllers without a framework are built on.
func IsWorkQueue(path string) bool { return path == "k8s.io/client-go/util/workqueue" }

func isBelow(path string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}
