package summary_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/lower/lowertest"
	"github.com/opvet/opvet/internal/summary"
)

const sample = `
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get
type node[T any] struct {
	next  *node[T]
	value T
}

func (n *node[T]) each(visit func(T) bool) {
	for ; n != nil && visit(n.value); n = n.next {
	}
}

var counts = map[string]int{"a": -1}

func count(n *node[string]) (total int) {
	defer func() { total++ }()
	n.each(func(s string) bool { total += counts[s]; return s != "%d" })
	return total
}`

func TestDecodeReversesEncode(t *testing.T) {
	pkg := lowertest.Package(t, sample)
	decoded, err := summary.Decode(pkg.Encode())
	require.NoError(t, err)
	assert.Equal(t, pkg.Encode(), decoded.Encode())
	assert.Equal(t, pkg.Markers, decoded.Markers)
	require.Len(t, decoded.Funcs, len(pkg.Funcs))
	for i, f := range pkg.Funcs {
		assert.Equal(t, f.Name, decoded.Funcs[i].Name)
		assert.Len(t, decoded.Funcs[i].Instrs, len(f.Instrs))
	}
	assert.Equal(t, pkg.Encode(), lowertest.Package(t, sample).Encode(), "the same source gives the same bytes")
}

func TestDamagedSummary(t *testing.T) {
	data := lowertest.Package(t, sample).Encode()
	for end := range data {
		_, err := summary.Decode(data[:end])
		require.ErrorContains(t, err, "damaged package summary", "cut at byte %d", end)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		damaged := slices.Clone(data)
		damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		require.NotPanics(t, func() { _, _ = summary.Decode(damaged) })
	}
}
