package analyzers_test

import (
	"fmt"
	"go/format"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// rewrites is a set of changes that keep a program's behaviour.
type rewrites uint8

const (
	rename rewrites = 1 << iota
	extract
	move // extracts helpers too, into other packages
	invert

	allRewrites = rename | extract | move | invert
)

func (r rewrites) String() string {
	applied := []string{"original"}
	for i, name := range []string{"renamed", "extracted", "moved", "inverted"} {
		if r&(1<<i) != 0 {
			applied = append(applied, name)
		}
	}
	return strings.Join(applied, "_")
}

// program writes one variant of a scenario. Its methods mark the places where a rewrite may apply;
// an identifier that ends in an underscore may be renamed.
type program struct {
	dir      string
	rewrites rewrites
	random   *rand.Rand

	made    rewrites // those that chance has applied so far
	serial  int
	names   map[string]string
	helpers []helper          // those that are still in the program's own package
	moved   map[string]string // the source of each other package, by name
}

type helper struct{ name, source string }

func newProgram(dir string, r rewrites, random *rand.Rand) *program {
	return &program{dir: dir, rewrites: r, random: random, made: r & rename, names: map[string]string{}, moved: map[string]string{}}
}

// generate writes a variant of source in which each of the rewrites was made at least once.
func generate(t *testing.T, root, dir string, r rewrites, random *rand.Rand, source func(*program) string) {
	t.Helper()
	for range 100 {
		p := newProgram(dir, r, random)
		if text := source(p); p.made&r == r {
			p.write(t, root, text)
			return
		}
	}
	t.Fatalf("%s has no place for one of its rewrites", dir)
}

func (p *program) applies(r rewrites) bool {
	return p.rewrites&r != 0 && p.random.IntN(3) > 0
}

// fresh returns a name that no other name contains. A renamed one suggests a meaning that the code does not have.
func (p *program) fresh(name string) string {
	if p.rewrites&rename != 0 {
		misleading := []string{"Get", "Update", "Retry", "Refresh", "Owner", "Deleted", "Timeout", "Fresh", "Stale", "Watch", "Enabled", "X"}
		name = misleading[p.random.IntN(len(misleading))]
	}
	p.serial++
	return fmt.Sprintf("%s%03d", name, p.serial)
}

// branch is an if statement, both of whose arms return.
func (p *program) branch(condition, then, otherwise string) string {
	if p.applies(invert) {
		condition, then, otherwise = negate(condition), otherwise, then
		p.made |= invert
	}
	return fmt.Sprintf("if %s {\n%s\n}\n%s", condition, then, otherwise)
}

func negate(condition string) string {
	if !strings.ContainsAny(condition, "&|") {
		if left, right, ok := strings.Cut(condition, " == "); ok {
			return left + " != " + right
		}
		if left, right, ok := strings.Cut(condition, " != "); ok {
			return left + " == " + right
		}
	}
	return "!(" + condition + ")"
}

// tail is the rest of a function, which uses only the variables in params.
func (p *program) tail(params, results, statements string) string {
	for range 2 {
		if p.applies(extract | move) {
			statements = "return " + p.extract(params, results, statements)
		}
	}
	return statements
}

// value is an expression, which uses only the variables in params.
func (p *program) value(params, results, expression string) string {
	for range 2 {
		if p.applies(extract | move) {
			expression = p.extract(params, results, "return "+expression)
		}
	}
	return expression
}

// extract makes a helper of body, and returns a call of it.
func (p *program) extract(params, results, body string) string {
	var args []string
	for param := range strings.SplitSeq(params, ", ") {
		name, _, _ := strings.Cut(param, " ")
		args = append(args, name)
	}
	name := p.fresh("Helper")
	call := fmt.Sprintf("%s(%s)", name, strings.Join(args, ", "))
	source := fmt.Sprintf("func %s(%s) %s {\n%s\n}\n", name, params, results, body)
	if !p.applies(move) {
		p.helpers = append(p.helpers, helper{name, source})
		p.made |= extract
		return call
	}
	// The helpers that it calls go with it, or there would be an import cycle.
	for i := len(p.helpers) - 1; i >= 0; i-- {
		if strings.Contains(source, p.helpers[i].name) {
			source += p.helpers[i].source
			p.helpers = slices.Delete(p.helpers, i, i+1)
		}
	}
	pkg := strings.ToLower(p.fresh("helpers"))
	p.moved[pkg] = source
	p.made |= move
	return pkg + "." + call
}

// write puts the program, whose own package holds source, under root.
func (p *program) write(t *testing.T, root, source string) {
	t.Helper()
	for _, h := range p.helpers {
		source += "\n" + h.source
	}
	name := "operator"
	if strings.Contains(source, "func main()") {
		name = "main"
	}
	p.writePackage(t, filepath.Join(root, p.dir), name, source)
	for _, pkg := range slices.Sorted(maps.Keys(p.moved)) {
		p.writePackage(t, filepath.Join(root, p.dir, pkg), pkg, p.moved[pkg])
	}
}

var (
	renamable = regexp.MustCompile(`\b[A-Za-z]+_\b`)
	qualifier = regexp.MustCompile(`(?:^|[^\w.])([a-z]\w*)\.[A-Z]`)

	importPaths = map[string]string{
		"context":      "context",
		"errors":       "errors",
		"log":          "log",
		"time":         "time",
		"apierrors":    "k8s.io/apimachinery/pkg/api/errors",
		"wait":         "k8s.io/apimachinery/pkg/util/wait",
		"discovery":    "k8s.io/client-go/discovery",
		"retry":        "k8s.io/client-go/util/retry",
		"ctrl":         "sigs.k8s.io/controller-runtime",
		"builder":      "sigs.k8s.io/controller-runtime/pkg/builder",
		"cache":        "sigs.k8s.io/controller-runtime/pkg/cache",
		"client":       "sigs.k8s.io/controller-runtime/pkg/client",
		"event":        "sigs.k8s.io/controller-runtime/pkg/event",
		"handler":      "sigs.k8s.io/controller-runtime/pkg/handler",
		"predicate":    "sigs.k8s.io/controller-runtime/pkg/predicate",
		"reconcile":    "sigs.k8s.io/controller-runtime/pkg/reconcile",
		"monitoringv1": "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1",
		"appv1":        "example.com/fixtures/api/v1",
		"kinds":        "example.com/fixtures/kinds",
	}
)

func (p *program) writePackage(t *testing.T, dir, name, source string) {
	t.Helper()
	source = renamable.ReplaceAllStringFunc(source, func(marked string) string {
		if p.names[marked] == "" {
			p.names[marked] = p.fresh(strings.TrimSuffix(marked, "_"))
		}
		return p.names[marked]
	})
	imports := map[string]bool{}
	for _, match := range qualifier.FindAllStringSubmatch(source, -1) {
		importPath := importPaths[match[1]]
		if p.moved[match[1]] != "" {
			importPath = path.Join("example.com/fixtures", p.dir, match[1])
		}
		if importPath != "" {
			imports[fmt.Sprintf("%s %q\n", match[1], importPath)] = true
		}
	}
	source = fmt.Sprintf("package %s\n\nimport (\n%s)\n\n%s", name, strings.Join(slices.Sorted(maps.Keys(imports)), ""), source)
	formatted, err := format.Source([]byte(source))
	require.NoError(t, err, source)
	require.NoError(t, os.MkdirAll(dir, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(dir, name+".go"), formatted, 0o644))
}
