package flow_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/lower/lowertest"
	"github.com/opvet/opvet/internal/frontend/program"
)

// Each case declares f, and asks which strings it may return.
func TestStrings(t *testing.T) {
	for _, c := range []struct {
		name, source string
		want         []string
		all          bool
	}{
		{"branches", `func f(b bool) string { s := "a"; if b { s = "b" }; return s }`, []string{"a", "b"}, true},
		{"each call has its own context", `func id(s string) string { return s }; func f() string { id("a"); return id("b") }`, []string{"b"}, true},
		{"constant argument", `func g(b bool) string { if b { return "a" }; return "b" }; func f() string { return g(true) }`, []string{"a"}, true},
		{"fields stay apart", `type t struct{ x, y string }; func f() string { v := &t{"a", "b"}; return v.y }`, []string{"b"}, true},
		{"field set elsewhere", `type t struct{ x string }; func set(v *t) { v.x = "a" }; func f() string { v := &t{}; set(v); return v.x }`, []string{"a"}, true},
		{"closure", `func f() string { s := "a"; func() { s = "b" }(); return s }`, []string{"a", "b"}, true},
		{"interface", `type i interface{ m() string }; type a struct{ s string }; type b struct{}
			func (v a) m() string { return v.s }; func (b) m() string { return "b" }
			func f() string { var v i = a{"a"}; return v.m() }`, []string{"a"}, true},
		{"method value", `type t struct{ s string }; func (v *t) m() string { return v.s }; func f() string { m := (&t{"a"}).m; return m() }`, []string{"a"}, true},
		{"generic", `func last[T any](list ...T) T { return list[len(list)-1] }; func f() string { return last("a", "b") }`, []string{"a", "b"}, true},
		{"map in a global", `var m = map[int]string{1: "a"}; func add() { m[2] = "b" }; func f() string { return m[0] }`, []string{"a", "b"}, true},
		{"concatenation", `func g(s string) string { return s + "b" }; func f() string { return g("a") }`, []string{"ab"}, true},
		{"unknown caller", `func f(s string) string { return s }`, nil, false},
		{"unknown function", `func f(g func() string, b bool) string { if b { return "a" }; return g() }`, []string{"a"}, false},
		{"recursion", `func f(n int) string { if n == 0 { return "a" }; return f(n - 1) }`, []string{"a"}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			fl := flow.New(program.New(lowertest.Package(t, c.source), nil))
			frame := fl.Root(fl.Func(lowertest.Path + ".f"))
			require.NotEmpty(t, frame.Func.Returns())
			var found []string
			all := true
			for _, exit := range frame.Func.Returns() {
				texts, known := fl.Strings(frame.At(exit).Arg(0).Whole())
				found, all = append(found, texts...), all && known
			}
			slices.Sort(found)
			assert.Equal(t, c.want, slices.Compact(found))
			assert.Equal(t, c.all, all)
		})
	}
}
