package describe_test

import (
	"flag"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/mapview"
	"github.com/opvet/opvet/internal/surface/opmap"
)

var update = flag.Bool("update", false, "rewrite the map.txt of each style")

// TestStyles holds the stable map of each style's binary against the map.txt in its folder.
func TestStyles(t *testing.T) {
	const dir = "../../../testdata/styles"
	result, err := driver.Run(t.Context(), driver.Request{Dir: dir, Patterns: []string{"./..."}, Map: true})
	require.NoError(t, err)
	require.Empty(t, result.Problems)
	require.NotEmpty(t, result.Units)
	for _, unit := range result.Units {
		if !unit.Binary {
			continue
		}
		style := path.Base(unit.Package)
		t.Run(style, func(t *testing.T) {
			var got strings.Builder
			require.NoError(t, mapview.Stable([]opmap.Unit{unit}).Text(&got, terminal.Style{}))
			golden := filepath.Join(dir, style, "map.txt")
			if *update {
				require.NoError(t, os.WriteFile(golden, []byte(got.String()), 0o644))
			}
			want, err := os.ReadFile(golden)
			require.NoError(t, err)
			assert.Equal(t, string(want), got.String())
		})
	}
}
