package flow_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/lower/lowertest"
	"github.com/opvet/opvet/internal/frontend/program"
)

// walkDoubling walks a chain of functions that each call the next twice. The last one waits.
func walkDoubling(t *testing.T, depth int) *flow.Tree {
	source := fmt.Sprintf("func f%d(done chan int) { <-done }\n", depth)
	for i := range depth {
		source += fmt.Sprintf("func f%d(done chan int) { f%d(done); f%[2]d(done) }\n", i, i+1)
	}
	fl := flow.New(program.New(lowertest.Package(t, source), nil))
	return fl.Walk(fl.Root(fl.Func(lowertest.Path+".f0")), program.Waits)
}

func TestASmallWalkFollowsEveryWayToSomethingOfInterest(t *testing.T) {
	tree := walkDoubling(t, 10)
	assert.Len(t, tree.Sites, 1<<10)
	assert.Empty(t, tree.Cut)
}

func TestAWalkSaysWhereTheWaysMultiplyTooFar(t *testing.T) {
	tree := walkDoubling(t, 30)
	assert.NotEmpty(t, tree.Cut)
	assert.Less(t, len(tree.Frames), flow.MaxFrames)
}
