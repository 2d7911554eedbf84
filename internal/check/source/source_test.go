package source_test

import (
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/source"
	"github.com/opvet/opvet/internal/summary"
)

const imports = "import (\n\t\"context\"\n\t\"sync\"\n\n\t\"k8s.io/client-go/rest\"\n)\n"

func inFunction(body string) string {
	return "package p\n\n" + imports + "\nfunc f() {\n\t" + strings.ReplaceAll(body, "\n", "\n\t") + "\n}\n"
}

// open writes a package whose file a.go is text, and returns the places that text marks with @.
func open(t *testing.T, text string) (*source.Files, []summary.Pos) {
	t.Helper()
	var marks []summary.Pos
	for strings.Contains(text, "@") {
		before, after, _ := strings.Cut(text, "@")
		line, column := strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n")
		marks, text = append(marks, summary.Pos{Pkg: "p", File: "a.go", Line: line, Col: column}), before+after
	}
	dir := t.TempDir()
	for name, content := range map[string]string{"a.go": text, "b.go": "package p\nvar maps int", "go.mod": "go 1.23.0"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return source.NewFiles(func(string) string { return dir }, os.ReadFile), marks
}

// fixed returns text with the rewrite made at its mark, or nothing if that is not offered.
func fixed(t *testing.T, text string, rewrite check.Rewrite) string {
	t.Helper()
	files, marks := open(t, text)
	rewrite.At = marks[0]
	fix := files.Resolve(*new(check.Finding).Offer("mend", rewrite)).Fix
	if fix == nil {
		return ""
	}
	text = strings.ReplaceAll(text, "@", "")
	lines := strings.SplitAfter(text, "\n")
	offset := func(at summary.Pos) int { return len(strings.Join(lines[:at.Line-1], "")) + at.Col - 1 }
	for _, edit := range slices.Backward(fix.Edits) {
		text = text[:offset(edit.Start)] + edit.Text + text[offset(edit.End):]
	}
	return text
}

var (
	status   = check.Rewrite{Match: "$c.Update($ctx, $o, $rest...)", Replace: "$c.Status().Update($ctx, $o, $rest...)"}
	unit     = check.Rewrite{Match: "RequeueAfter: $d", Replace: "RequeueAfter: $d * ${time}.Second"}
	deepCopy = check.Rewrite{Match: "$_.MergeFrom($o)", Replace: "MergeFrom($o.DeepCopy())"}
	makeMap  = check.Rewrite{Match: "$m[$_] = $_", Before: "if $m == nil {\n$m = M{}\n}"}
	register = check.Rewrite{Match: "$must($_.AddToScheme($s))", After: "$must(${k8s.io/api/core/v1}.AddToScheme($s))"}
	unwrap   = check.Rewrite{
		Match:  "$o:name.($_)",
		Before: "if $gone, ok := $o.(${k8s.io/client-go/tools/cache}.Gone); ok {\n$o = $gone.Obj\n}",
	}
	sorted = check.Rewrite{
		Match:   "for $k:name, $v := range $m { $body... }",
		Replace: "for _, $k := range ${slices}.Sorted(${maps}.Keys($m)) {\n$v := $m[$k]\n$body...\n}",
		Since:   "1.23",
	}
)

func TestOffers(t *testing.T) {
	for _, c := range []struct {
		rewrite       check.Rewrite
		before, after string
		imports       []string // each the line to follow, then the new one
	}{
		{status, "_ = r.c.@Update(ctx, o)", "_ = r.c.Status().Update(ctx, o)", nil},
		{status, "@c.Update(ctx, o, opts...)", "c.Status().Update(ctx, o, opts...)", nil},
		{deepCopy, "p(@c.MergeFrom(&o))", "p(MergeFrom((&o).DeepCopy()))", nil},
		{unit, "@return R{RequeueAfter: a + 1}", "return R{RequeueAfter: (a + 1) * time.Second}",
			[]string{`"sync"`, `"time"`}},
		{makeMap, "// Why.\n@o.L[k] = v", "if o.L == nil {\n\to.L = M{}\n}\n// Why.\no.L[k] = v", nil},
		{register, "must(@a.AddToScheme(s)) // a", "must(a.AddToScheme(s)) // a\nmust(corev1.AddToScheme(s))",
			[]string{"\"sync\"\n", `corev1 "k8s.io/api/core/v1"`}},
		{unwrap, "gone, cache := @o.(*P), 1",
			"if gone2, ok := o.(toolscache.Gone); ok {\n\to = gone2.Obj\n}\ngone, cache := o.(*P), 1",
			[]string{`rest"`, `toolscache "k8s.io/client-go/tools/cache"`}},
		{sorted, "@for k, v := range m {\n\t// Why.\n\tuse(k, v)\n}",
			"for _, k := range slices.Sorted(stdmaps.Keys(m)) {\n\tv := m[k]\n\t// Why.\n\tuse(k, v)\n}",
			[]string{`"context"`, `"slices"`, `"context"`, `stdmaps "maps"`}},
	} {
		want := inFunction(c.after)
		for pair := range slices.Chunk(c.imports, 2) {
			want = strings.Replace(want, pair[0]+"\n", pair[0]+"\n\t"+pair[1]+"\n", 1)
		}
		got := fixed(t, inFunction(c.before), c.rewrite)
		assert.Equal(t, want, got)
		formatted, err := format.Source([]byte(got))
		require.NoError(t, err)
		assert.Equal(t, string(formatted), got, "a fix leaves nothing for gofmt")

		windows := strings.NewReplacer("\n", "\r\n", "package", "\ufeffpackage").Replace
		assert.Equal(t, windows(want), fixed(t, windows(inFunction(c.before)), c.rewrite))
	}
}

func TestNothingIsOfferedForOtherSyntax(t *testing.T) {
	newer := sorted
	newer.Since = "1.24"
	for body, rewrite := range map[string]check.Rewrite{
		"@update(ctx, o)":                            status,
		"c.Update(ctx, func() { @g() })":             status,
		"@g(R{RequeueAfter: 1}, R{RequeueAfter: 2})": unit,
		"@labels()[k] = v":                           makeMap,
		"if ok { @m[k] = v }":                        makeMap,
		"_ = ok && @o.(*P).Ready":                    unwrap,
		"if a {\n} else if @o.(*P).Ready {\n}":       unwrap,
		"if o := next(); @o.(*P).Ready {\n}":         unwrap,
		"@for _, v := range m {\n}":                  sorted,
		"@for k, v := range m {\n}":                  newer,
		"sync := 1\n@lock()":                         {Match: "lock()", Replace: "${sync}.Lock()"},
		"@lock()":                                    {Match: "lock()", Before: "if {"},
		"@copy(a, b)":                                {Match: "copy($x, $x)", Replace: "same()"},
		"@sleep(n)":                                  {Match: "sleep($n:literal)", Replace: "wait($n)"},
		"@sleep(all...)":                             {Match: "sleep($n)", Replace: "wait($n)"},
		"@sleep(1) +":                                {Match: "sleep($n)", Replace: "wait($n)"},
	} {
		assert.Empty(t, fixed(t, inFunction(body), rewrite), body)
	}
	assert.Empty(t, fixed(t, "// Code generated by x. DO NOT EDIT.\n"+inFunction("@c.Update(ctx, o)"), status))
}

func TestImportsWithoutABlock(t *testing.T) {
	const body = "\nvar r = @R{RequeueAfter: 1}\n"
	assert.Contains(t, fixed(t, "package p\n"+body, unit), "package p\n\nimport \"time\"\n\nvar")
	assert.Contains(t, fixed(t, "package p\nimport \"os\"\n"+body, unit), "import \"os\"\nimport \"time\"\n")
	assert.Contains(t, fixed(t, "package p\nimport clock \"time\"\n"+body, unit), "1 * clock.Second")
}

func TestRewordAndEnd(t *testing.T) {
	files, marks := open(t, inFunction("r.c.@Get(ctx, key, &fresh)\nif @c.Update(ctx, old) != nil {\n}"))
	read := check.Rewrite{At: marks[0], Match: "$_($_, $_, $fresh, $_...)"}
	finding := &check.Finding{Message: "plain"}
	finding.Reword("patches $stale", check.Rewrite{At: marks[1], Match: "$_.Patch($_, $stale, $_)"})
	assert.Equal(t, "plain", files.Resolve(*finding).Message)
	finding.Reword("reads $fresh, writes $stale of $HOME", read, check.Rewrite{At: marks[1], Match: "$_($_, $stale)"})
	assert.Equal(t, "reads fresh, writes old of $HOME", files.Resolve(*finding).Message)

	assert.Equal(t, len("Get(ctx, key, &fresh)"), files.End(marks[0]).Col-marks[0].Col)
	assert.Equal(t, len("c.Update(ctx, old)"), files.End(marks[1]).Col-marks[1].Col)
}
