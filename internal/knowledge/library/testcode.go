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

// usesTesting does not count testing.Testing(), with which production code asks whether it is under test.
func usesTesting(file *ast.File) bool {
	names := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := selector.X.(*ast.Ident); ok && pkg.Name == "testing" {
				names[selector.Sel.Name] = true
			}
		}
	}
	return len(names) != 1 || !names["Testing"]
}

// IsWorkQueue reports whether a package holds the queue that controllers without a framework are built on.
func IsWorkQueue(path string) bool { return path == "k8s.io/client-go/util/workqueue" }

func isBelow(path string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}
