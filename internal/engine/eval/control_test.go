package eval_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/lower/lowertest"
	"github.com/opvet/opvet/internal/frontend/program"
)

// evaluate returns the first results of the function f of the source.
func evaluate(t *testing.T, source string, query eval.Query) (results []*eval.Val, cut bool) {
	t.Helper()
	fl := flow.New(program.New(lowertest.Package(t, source), nil))
	machine := eval.New(fl)
	for _, outcome := range machine.Run(machine.Begin(query), fl.Root(fl.Func(lowertest.Path+".f"))) {
		results = append(results, outcome.Results[0])
	}
	return results, machine.Cut
}

// snippet is statements about v.n, with what they do to it when b is true or false.
type snippet struct {
	text string
	run  func(n int64, b bool) int64
}

func randomSnippet(random *rand.Rand, depth int) snippet {
	k := random.Int64N(4)
	if depth == 0 {
		return snippet{fmt.Sprintf("v.n = v.n*2 + %d", k), func(n int64, _ bool) int64 { return n*2 + k }}
	}
	x, y := randomSnippet(random, depth-1), randomSnippet(random, depth-1)
	either := func(first bool, n int64, b bool) int64 {
		if first {
			return x.run(n, b)
		}
		return y.run(n, b)
	}
	switch random.IntN(5) {
	case 0:
		return snippet{fmt.Sprintf("if b { %s } else { %s }", x.text, y.text), func(n int64, b bool) int64 { return either(b, n, b) }}
	case 1:
		return snippet{fmt.Sprintf("if v.n > %d { %s } else { %s }", k, x.text, y.text), func(n int64, b bool) int64 { return either(n > k, n, b) }}
	case 2:
		return snippet{fmt.Sprintf("for range []int{5, 6} { %s }", x.text), func(n int64, b bool) int64 { return x.run(x.run(n, b), b) }}
	case 3:
		return snippet{fmt.Sprintf("func() { defer func() { %s }(); %s }()", y.text, x.text), func(n int64, b bool) int64 { return y.run(x.run(n, b), b) }}
	}
	return snippet{x.text + "; " + y.text, func(n int64, b bool) int64 { return y.run(x.run(n, b), b) }}
}

func TestOutcomesAreThoseOfRunningTheCode(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 150 {
		code := randomSnippet(random, 3)
		source := "type t struct{ n int }; func f(b bool) int { v := &t{}; " + code.text + "; return v.n }"
		results, cut := evaluate(t, source, eval.Query{Exact: true})
		require.False(t, cut, source)
		var got []int64
		for _, result := range results {
			require.Contains(t, []eval.Op{eval.Zero, eval.Const}, result.Op, source)
			got = append(got, result.Int)
		}
		want := []int64{code.run(0, false), code.run(0, true)}
		require.Equal(t, slices.Compact(slices.Sorted(slices.Values(want))), slices.Compact(slices.Sorted(slices.Values(got))), source)
	}
}

func TestRunEndsAtItsLimit(t *testing.T) {
	source := "func f(ask func() bool) (n int) { " + strings.Repeat("if ask() { n++ }; ", 40) + "return n }"
	_, cut := evaluate(t, source, eval.Query{Exact: true})
	assert.True(t, cut, "forty independent branches are too many to keep apart")
	results, cut := evaluate(t, source, eval.Query{})
	assert.False(t, cut, "merged, they are few")
	assert.NotEmpty(t, results)
}
