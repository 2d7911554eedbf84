package outline

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var long = strings.Repeat("1, ", maxValue)

var awkward = "\uFEFF" + `package p // type Comment int
/* func Hidden() {
*/
const (
	A Level = iota; B
	_
	C // }
	Ratio, Rune = 1., '\''
	Text = "a" +
		"}\"" /* a newline in a comment ends the line
	*/ Last = 1e+3
)
type Level int
type (
	Pair[K comparable, V any] struct {
		Key K ` + "`json:\"{key\"`" + `
		Value V
	}
	Alias = Level
	Number interface{ ~int |
		~float64 }
)
func (p *Pair[K, V]) Get() (V, struct{ ok bool }) { _ = '}'; _ = "}"; _ = ` + "`}`" + ` /* } */; panic(1 / 2) // }
}
func (Alias) ThroughAlias() interface{ M() } { return nil }
func ((*Level)) Bracketed() {}
func Sum[T Number](values ...T) func() T { return func() T { return values[0] } }
func init() {}
func
Broken(
) {}
var Counted = [...]int{` + long + `}
var Sized [len(Counted)]bool
var Table = map[string][]int{"a": {` + long + `}}
var Tagged = []struct{ F int "` + long + `" }{{1}}
var Blob = []byte("` + long + `")
var (
	X, Y = Sum(1.5), func(int) Level { return A }(2)
	Z chan<-
		Level
)
var _ = Z
`

func names(o *Outline) []string { return slices.Collect(maps.Keys(o.byName)) }

func outlineOf(sources ...string) *Outline {
	o := New()
	for _, src := range sources {
		o.Add(src, path.Base)
	}
	return o
}

func typeCheck(ignoreBodies bool, sources ...string) (*types.Package, error) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, src := range sources {
		file, err := parser.ParseFile(fset, "", src, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	var hard error
	config := types.Config{IgnoreFuncBodies: ignoreBodies, Error: func(err error) {
		if !ignoreBodies || !err.(types.Error).Soft {
			hard = err
		}
	}}
	pkg, _ := config.Check("p", fset, files, nil)
	return pkg, hard
}

func describe(object types.Object) string {
	text := object.String()
	if c, ok := object.(*types.Const); ok {
		text += " = " + c.Val().ExactString()
	}
	return text + types.NewMethodSet(types.NewPointer(object.Type())).String()
}

// assertSameTypes checks that each name, selected alone, means what it does in the whole source.
func assertSameTypes(t *testing.T, src string, whole *types.Package) {
	o := outlineOf(src)
	for _, name := range whole.Scope().Names() {
		sources := o.Select([]string{name}, strings.Clone, func(Ref) {})
		require.Len(t, sources, 1, name)
		part, err := typeCheck(true, "package p\n"+sources[0])
		require.NoError(t, err, sources[0])
		assert.Equal(t, describe(whole.Scope().Lookup(name)), describe(part.Scope().Lookup(name)))
	}
}

func TestSelectedDeclarationsKeepTheirTypes(t *testing.T) {
	whole, err := typeCheck(false, awkward)
	require.NoError(t, err)
	assertSameTypes(t, awkward, whole)
	assert.ElementsMatch(t, whole.Scope().Names(), names(outlineOf(awkward)))
}

func TestLongValuesAndBodiesAreLeftOut(t *testing.T) {
	o := outlineOf(awkward, `package p; var Version = GroupVersion{Group: "example.com"}`)
	for name, want := range map[string]string{
		"Table":   "var Table = map[string][]int{}",
		"Blob":    `var Blob = []byte("")`,
		"Sum":     "func Sum[T Number](values ...T) func() T",
		"Y":       "var X, Y = Sum(1.5), func(int) Level{}(2)",
		"Version": `var Version = GroupVersion{Group: "example.com"}`,
	} {
		assert.Equal(t, want, o.Lookup(name)[0].Text)
	}
}

func TestSelectAsksOnlyForWhatIsReached(t *testing.T) {
	o := outlineOf(`package p
import ("a/time"; renamed "b/meta"; . "c/dot"; "d/unused"; _ "e/blank")
type T struct{ inner; At time.Time }
type inner renamed.Object
func (T) Method(Dotted) { unused.Call() }
func Other() unused.Type`)
	var needs []Ref
	sources := o.Select([]string{"T"}, strings.Clone, func(ref Ref) { needs = append(needs, ref) })
	assert.Subset(t, needs, []Ref{{"a/time", "Time"}, {"b/meta", "Object"}, {"c/dot", "Dotted"}})
	require.Len(t, sources, 1)
	assert.NotContains(t, sources[0], "unused")
	assert.NotContains(t, sources[0], "blank")
}

func TestStandardLibraryIsSplitAsTheParserSplitsIt(t *testing.T) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	for _, name := range []string{"net/http", "go/types", "unicode", "reflect", "slices"} {
		pkg, err := build.ImportDir(filepath.Join(strings.TrimSpace(string(goroot)), "src", name), 0)
		require.NoError(t, err)
		for _, file := range pkg.GoFiles {
			src, err := os.ReadFile(filepath.Join(pkg.Dir, file))
			require.NoError(t, err)
			sources := outlineOf(string(src)).Sources()
			assert.Equal(t, declared(t, string(src)), declared(t, "package p\n"+sources[0]), file)
			assert.Equal(t, sources, outlineOf(sources...).Sources(), "%s changes when read back", file)
		}
	}
}

func declared(t *testing.T, src string) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	require.NoError(t, err)
	add := func(ids ...*ast.Ident) {
		for _, id := range ids {
			if id.Name != "_" && id.Name != "init" {
				names = append(names, id.Name)
			}
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			add(n.Name)
		case *ast.TypeSpec:
			add(n.Name)
		case *ast.ValueSpec:
			add(n.Names...)
		default:
			return true
		}
		return false
	})
	return names
}

func FuzzOutline(f *testing.F) {
	f.Add(strings.ReplaceAll(awkward, long, "1, "))
	f.Add("package p; func (")
	f.Add("package p; import (;)); var ( ) ) } `")
	f.Fuzz(func(t *testing.T, src string) {
		o := outlineOf(src)
		o.Select(names(o), strings.Clone, func(Ref) {})
		if whole, err := typeCheck(false, src); err == nil && len(whole.Imports()) == 0 {
			assertSameTypes(t, src, whole)
		}
	})
}
