package program_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/lower/lowertest"
	"github.com/opvet/opvet/internal/frontend/program"
)

func randomStatements(random *rand.Rand, depth int, inLoop bool) string {
	var text strings.Builder
	for range 1 + random.IntN(3) {
		switch choice := random.IntN(6); {
		case choice < 2 && depth > 0:
			fmt.Fprintf(&text, "if ask() { %s } else { %s }; ", randomStatements(random, depth-1, inLoop), randomStatements(random, depth-1, inLoop))
		case choice == 2 && depth > 0:
			fmt.Fprintf(&text, "for ask() { %s }; ", randomStatements(random, depth-1, true))
		case choice == 3 && inLoop:
			fmt.Fprintf(&text, "if ask() { %s }; ", []string{"break", "continue"}[random.IntN(2)])
		case choice == 4:
			text.WriteString("if ask() { return }; ")
		default:
			text.WriteString("ask(); ")
		}
	}
	return text.String()
}

// reached lists the blocks that follow a block, on ways that avoid another.
func reached(f *program.Func, from, avoid int) map[int]bool {
	seen := map[int]bool{}
	for work := []int{from}; len(work) > 0; work = work[1:] {
		for _, next := range f.Blocks[work[0]].Succs {
			if !seen[next] && next != avoid {
				seen[next], work = true, append(work, next)
			}
		}
	}
	return seen
}

func TestGraphAgreesWithSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		source := "func f(ask func() bool) { " + randomStatements(random, 3, false) + "}"
		f := program.New(lowertest.Package(t, source), nil).Func(lowertest.Path + ".f")
		for a := 1; a < len(f.Blocks); a++ {
			around, after := reached(f, 0, a), reached(f, a, -1)
			require.Equal(t, after[a], len(f.Graph().LoopsAround(a)) > 0, "block %d in a loop: %s", a, source)
			for b := 1; b < len(f.Blocks); b++ {
				require.Equal(t, !around[b], f.Graph().Dominates(a, b), "%d dominates %d: %s", a, b, source)
				if a != b {
					require.Equal(t, after[b], f.Precedes(f.Blocks[a].Start, f.Blocks[b].Start), "%d precedes %d: %s", a, b, source)
				}
			}
		}
	}
}
