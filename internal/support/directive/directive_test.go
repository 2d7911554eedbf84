package directive_test

import (
	"bytes"
	"encoding/gob"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/support/directive"
)

var known = []string{"retryreuse", "lostwrite"}

func tryParse(name, src string) ([]directive.Directive, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, src, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	return directive.Parse(fset, []*ast.File{file}), nil
}

func parse(t *testing.T, src string) []directive.Directive {
	t.Helper()
	directives, err := tryParse("/some/dir/a.go", src)
	require.NoError(t, err)
	return directives
}

// In each case, calls of quiet are covered and calls of loud are not.
func TestCoverage(t *testing.T) {
	for name, src := range map[string]string{
		"on the line":         "func f() {\nloud()\nquiet() //opvet:ignore retryreuse why\nloud()\n}",
		"line above":          "func f() {\nloud()\n//opvet:ignore retryreuse why\nquiet()\nloud()\n}",
		"stacked":             "func f() {\n//opvet:ignore retryreuse why\n//opvet:ignore lostwrite why\n// More.\nquiet()\nloud()\n}",
		"blank line between":  "func f() {\n//opvet:ignore retryreuse why\n\nloud()\n}",
		"above a block":       "func f() {\n//opvet:ignore retryreuse why\nif quiet() {\nloud()\n}\n}",
		"after a brace":       "func f() {\nif x {\n} //opvet:ignore retryreuse why\nloud()\n}",
		"in a chain":          "func f() {\nloud().\n//opvet:ignore retryreuse why\nquiet().\nloud()\n}",
		"function doc":        "// f does.\n//\n//opvet:ignore retryreuse why\nfunc f() {\n\nquiet()\n}\nfunc g() { loud() }",
		"function line":       "func f() { //opvet:ignore retryreuse why\n\nquiet()\n}\nfunc g() { loud() }",
		"function literal":    "func f() {\n//opvet:ignore retryreuse why\nretry(func() {\n\nquiet()\n})\nloud()\n}",
		"list":                "var _ = quiet() //opvet:ignore lostwrite,retryreuse why",
		"list with a space":   "var _ = quiet() //opvet:ignore lostwrite, retryreuse why",
		"reason as a comment": "var _ = quiet() //opvet:ignore retryreuse // why",
		"after a nolint":      "var _ = quiet() //nolint:errcheck //opvet:ignore retryreuse why",
		"CRLF":                "//opvet:ignore retryreuse why\r\nvar _ = quiet()\r\nvar _ = loud()\r\n",
		"another check":       "var _ = loud() //opvet:ignore lostwrite why",
		"no reason":           "var _ = loud() //opvet:ignore retryreuse",
		"in a string":         "var _ = loud(`//opvet:ignore retryreuse why`)",
		"nolint":              "var _ = quiet() //nolint:errcheck, opvet // why\nvar _ = loud()",
		"nolint above block":  "func f() {\n//nolint:opvet\nif x {\nquiet()\n}\nloud()\n}",
		"nolint for others":   "var _ = loud() //nolint:errcheck // not opvet",
	} {
		t.Run(name, func(t *testing.T) {
			src = "package p\n\n" + src
			set := directive.NewSet(parse(t, src))
			for i, line := range strings.Split(src, "\n") {
				if quiet := strings.Contains(line, "quiet("); quiet || strings.Contains(line, "loud(") {
					assert.Equal(t, quiet, set.Suppress("retryreuse", "a.go", i+1), "line %d: %s", i+1, line)
					assert.False(t, set.Suppress("retryreuse", "b.go", i+1))
				}
			}
		})
	}
}

func TestNolintAbovePackageCoversFile(t *testing.T) {
	set := directive.NewSet(parse(t, "//nolint:opvet\npackage p\n\nvar _ = quiet()\n"))
	assert.True(t, set.Suppress("lostwrite", "a.go", 4))
}

func TestMalformed(t *testing.T) {
	for comment, want := range map[string]string{
		"//opvet:ignore retryreuse why":    "",
		"//nolint:opvet":                   "",
		"// opvet: a linter":               "",
		"//\t//opvet:ignore <check>":       "",
		"//opvet:ignore":                   "names no check",
		"//opvet:ignore // why":            "names no check",
		"//opvet:ignore retryreuse":        "gives no reason",
		"//opvet:ignore retryreuse --":     "gives no reason",
		"//opvet:ignore retryresue why":    `unknown check "retryresue"; did you mean "retryreuse"?`,
		"//opvet:ignore this is all right": "unknown check \"this\"; `opvet list`",
		"//opvet:ingore retryreuse why":    `"//opvet:ingore" is not a directive`,
		"// opvet:ignore retryreuse why":   `"// opvet:ignore" is not a directive`,
	} {
		t.Run(comment, func(t *testing.T) {
			problems := directive.Malformed(parse(t, "package p\n\nfunc (r *R[T]) f() {\n\t"+comment+"\n}"), known)
			if want == "" {
				assert.Empty(t, problems)
				return
			}
			require.Len(t, problems, 1)
			p := problems[0]
			assert.Contains(t, p.Message, want)
			assert.Equal(t, []any{"a.go", 4, 2, "R.f"}, []any{p.File, p.Line, p.Col, p.Func})
		})
	}
}

func TestUnused(t *testing.T) {
	set := directive.NewSet(parse(t, `package p
var _ = 2 //opvet:ignore retryreuse,lostwrite only the first is needed
var _ = 3 //opvet:ignore watchonly did not run
var _ = 4 //opvet:ignore retryreuse
var _ = 5 //nolint:opvet
`))
	require.True(t, set.Suppress("retryreuse", "a.go", 2))
	unused := set.Unused(func(check string) bool { return slices.Contains(known, check) })
	require.Len(t, unused, 1)
	assert.Equal(t, 2, unused[0].Line)
	assert.Equal(t, "//opvet:ignore lostwrite suppresses nothing; remove it", unused[0].Message)
}

func TestTestFilesAreLeftOut(t *testing.T) {
	directives, err := tryParse("a_test.go", "package p\n//opvet:ignore\n")
	require.NoError(t, err)
	assert.Empty(t, directives)
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"//opvet:ignore retryreuse why", "//opvet:ignore a,, b, // c", "// nolint:opvet,x //opvet:ignore",
		"x() //opvet:\n/*line b.go:9*/ //opvet:ignore lostwrite é\nfunc() {\n}()",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		directives, err := tryParse("a.go", "package p\nfunc f() {\n"+body+"\n}\n")
		if err != nil {
			return
		}
		for _, d := range directives {
			assert.LessOrEqual(t, d.From, d.Line)
			assert.LessOrEqual(t, d.Line, d.To)
			problems := directive.Malformed([]directive.Directive{d}, known)
			works := slices.ContainsFunc(known, func(check string) bool { return d.Suppresses(check, d.File, d.Line) })
			assert.True(t, works || len(problems) == 1, "neither works nor is reported: %+v", d)
			for _, p := range problems {
				assert.NotContains(t, p.Message, "\n")
			}
		}
		var encoded bytes.Buffer
		var decoded []directive.Directive
		require.NoError(t, gob.NewEncoder(&encoded).Encode(directives))
		require.NoError(t, gob.NewDecoder(&encoded).Decode(&decoded))
		assert.Equal(t, directives, decoded)
	})
}
