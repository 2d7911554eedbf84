package declared_test

import (
	"fmt"
	"go/token"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/declared"
	"github.com/opvet/opvet/internal/frontend/load/golist"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// libraries are the packages that the built-in models name, in every version that a module of fixtures has.
var libraries = sync.OnceValues(func() (*declared.Source, error) {
	roots, err := moduleRoots()
	if err != nil {
		return nil, err
	}
	// Rows for a whole tree are tried on a package or two of it.
	paths := []string{"k8s.io/client-go/kubernetes/typed/core/v1", "k8s.io/client-go/kubernetes/typed/policy/v1"}
	for _, model := range library.BuiltIn() {
		for _, row := range model.Rows {
			paths = append(paths, row.Packages...)
		}
	}
	slices.Sort(paths)
	var packages []*golist.Package
	for _, path := range slices.Compact(paths) {
		path = strings.TrimSuffix(path, "/...")
		for dir, module := range roots {
			inside, ok := strings.CutPrefix(path, majorVersion.ReplaceAllString(module, ""))
			files, _ := filepath.Glob(filepath.Join(dir, inside, "*.go"))
			if files = slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }); ok {
				packages = append(packages, &golist.Package{ImportPath: path, GoFiles: files})
			}
		}
	}
	return declared.NewSource(packages), nil
})

var majorVersion = regexp.MustCompile(`/v\d+$`)

// moduleRoots maps the folder of each module that fixtures import to its path. The standard library has the path "".
func moduleRoots() (map[string]string, error) {
	const format = `{{if .Standard}}{{.Root}}/src{{"\t"}}{{else}}{{.Module.Dir}}{{"\t"}}{{.Module.Path}}{{end}}`
	modules, err := filepath.Glob("../../../testdata/*/go.mod")
	roots := map[string]string{}
	for _, module := range modules {
		out, err := exec.Command("go", "list", "-C", filepath.Dir(module), "-deps", "-f", format, "./...").Output()
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w", module, err)
		}
		for line := range strings.Lines(string(out)) {
			dir, path, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
			roots[dir] = path
		}
	}
	return roots, err
}

// isBase reports whether the fixtures must have the package. Others are checked if they happen to.
func isBase(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return !strings.Contains(host, ".") || strings.HasPrefix(path, "sigs.k8s.io/controller-runtime") ||
		strings.HasPrefix(path, "k8s.io/client-go") || strings.HasPrefix(path, "k8s.io/apimachinery")
}

func TestEveryRowNamesSomething(t *testing.T) {
	source, err := libraries()
	require.NoError(t, err)
	for _, model := range library.BuiltIn() {
		for _, row := range model.Rows {
			// Such a row speaks of a name in any package, or of every name in some.
			if slices.Contains(row.Packages, "...") || slices.Equal(row.Names, []string{"*"}) {
				continue
			}
			names, err := source.Declared(row)
			require.NoError(t, err)
			if len(names) > 0 || slices.ContainsFunc(row.Packages, isBase) {
				assert.NoError(t, source.Check(row), "%s:%d", model.File, row.Line)
			}
		}
	}
}

func TestEveryFunctionHasARow(t *testing.T) {
	source, err := libraries()
	require.NoError(t, err)
	for _, pkg := range []string{
		"sigs.k8s.io/controller-runtime/pkg/builder",
		"sigs.k8s.io/controller-runtime/pkg/client",
		"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil",
		"sigs.k8s.io/controller-runtime/pkg/handler",
		"sigs.k8s.io/controller-runtime/pkg/predicate",
		"k8s.io/apimachinery/pkg/util/wait",
		"k8s.io/client-go/discovery",
		"k8s.io/client-go/util/retry",
		"k8s.io/client-go/util/workqueue",
	} {
		names, err := source.Declared(library.Row{Packages: []string{pkg}})
		require.NoError(t, err)
		require.NotEmpty(t, names, pkg)
		var without []string
		for name, arguments := range names {
			parts := strings.Split(strings.TrimPrefix(name, pkg+"."), ".")
			isExported := !slices.ContainsFunc(parts, func(part string) bool { return !token.IsExported(part) })
			// The Error method of any error is known by its signature.
			if arguments == declared.NotFunc || !isExported || strings.HasSuffix(name, ".Error") {
				continue
			}
			if call := library.Lookup(name); call.Role == library.None && !call.Inert {
				without = append(without, name)
			}
		}
		slices.Sort(without)
		assert.Empty(t, without, `give these an effect, or "effect: none"`)
	}
}

// Libraries add twins of their functions: with a context, with a type parameter, and as aliases in a root package.
func TestTwinsHaveTheSameEffect(t *testing.T) {
	source, err := libraries()
	require.NoError(t, err)
	names, err := source.Declared(library.Row{Packages: []string{"k8s.io/...", "sigs.k8s.io/controller-runtime/..."}})
	require.NoError(t, err)
	compared := 0
	for name, arguments := range names {
		plain := strings.NewReplacer("WithContext", "", ".Typed", ".").Replace(name)
		if _, exists := names[plain]; exists && plain != name && arguments != declared.NotFunc {
			compared++
			assert.Equal(t, library.Lookup(plain).Role, library.Lookup(name).Role, name)
		}
	}
	assert.Positive(t, compared)

	const root = "sigs.k8s.io/controller-runtime"
	for name, arguments := range names {
		_, function := summary.SplitName(name)
		isFunction := strings.HasPrefix(name, root+"/pkg/") && strings.Count(name, ".") == strings.Count(root, ".")+1
		if _, hasAlias := names[root+"."+function]; hasAlias && isFunction && arguments != declared.NotFunc {
			assert.Equal(t, library.Lookup(name).Role, library.Lookup(root+"."+function).Role, name)
		}
	}
}
