package program_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/lower"
	"github.com/opvet/opvet/internal/frontend/program"
)

const writesPrelude = `package p
type T struct { N int; Next *T; Table map[string]int; List []int }
func set(t *T) { t.N = 1 }
func get(t *T) int { return t.N }
func same(t *T) *T { return t }
`

// firstInputWritten asks MayWrite about each body of a function whose parameters are a and b.
func firstInputWritten(t *testing.T, bodies ...string) []bool {
	t.Helper()
	source := writesPrelude
	for i, body := range bodies {
		source += fmt.Sprintf("func f%d(a, b *T, unknown func(*T)) {\n%s\n}\n", i, body)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	require.NoError(t, err)
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{},
		Instances: map[*ast.Ident]types.Instance{}, FileVersions: map[*ast.File]string{},
	}
	pkg, err := new(types.Config).Check("example.com/p", fset, []*ast.File{file}, info)
	require.NoError(t, err)
	lowered, err := lower.Package(lower.Input{Fset: fset, Files: []*ast.File{file}, Pkg: pkg, Info: info})
	require.NoError(t, err)

	p := program.New(lowered, nil)
	written := make([]bool, len(bodies))
	for i := range bodies {
		written[i] = p.MayWrite(p.Func(fmt.Sprintf("example.com/p.f%d", i)), 0)
	}
	return written
}

func TestMayWrite(t *testing.T) {
	for body, want := range map[string]bool{
		`a.N = 1`:                     true,
		`a.Next.N = 1`:                true,
		`a.List[0] = 1`:               true,
		`delete(a.Table, "k")`:        true,
		`copy(a.List, b.List)`:        true,
		`c := *a; c.Table["k"] = 1`:   true,
		`defer set(a)`:                true,
		`func() { a.N = 1 }()`:        true,
		`unknown(a)`:                  true,
		`b.N = get(a)`:                false,
		`copy(b.List, a.List)`:        false,
		`c := *a; c.N = 1; b.N = c.N`: false,
		`b.Table = a.Table`:           false,
		`c := &T{N: a.N}; set(c)`:     false,
		`func() { println(a.N) }()`:   false,
		`for a != nil { a = a.Next }`: false,
	} {
		assert.Equal(t, []bool{want}, firstInputWritten(t, body), body)
	}
}

// A write is found through any chain of aliases, and reading through the same chain is none.
func TestMayWriteThroughAliases(t *testing.T) {
	aliases := []string{
		"$new := $old",
		"$new := $old.Next",
		"$new := same($old)",
		"$new := any($old).(*T)",
		"$new := []*T{$old}[0]",
		"$new := (&T{Next: $old}).Next",
		"$new := $old; { list := make([]*T, b.N); list[0] = $old; $new = list[0] }",
		"$new := map[int]*T{0: $old}[0]",
		"$new := b; if b.N > 0 { $new = $old }",
		"$new := b; for range b.N { $new = $old }",
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		chain, length := "v0 := a\n", 1+random.IntN(5)
		for i := range length {
			names := strings.NewReplacer("$old", fmt.Sprint("v", i), "$new", fmt.Sprint("v", i+1))
			chain += names.Replace(aliases[random.IntN(len(aliases))]) + "\n"
		}
		written := firstInputWritten(t, fmt.Sprintf("%sset(v%d)", chain, length), fmt.Sprintf("%sget(v%d)", chain, length))
		require.Equal(t, []bool{true, false}, written, chain)
	}
}
