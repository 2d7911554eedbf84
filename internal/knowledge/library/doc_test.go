package library

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualHasEveryEffectAndTrait(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/models.md")
	require.NoError(t, err)
	// rowOf returns the row of a table that has the name in its first column.
	rowOf := func(section, name string) string {
		_, text, _ := strings.Cut(string(manual), "\n## "+section)
		for line := range strings.Lines(text) {
			if first, _, ok := strings.Cut(line, " | "); ok && strings.Contains(first, "`"+name+"`") {
				return line
			}
		}
		t.Errorf("%s lacks %q", section, name)
		return ""
	}
	for _, table := range []map[string]effect{effects, controllerEffects} {
		for name, spec := range table {
			row := rowOf("Effects", name)
			for _, key := range slices.Concat(keys(spec.arg, spec.text), spec.flags, spec.operands) {
				if name == "request" {
					rowOf("Effects", key)
				} else if key != "" {
					assert.Contains(t, row, "`"+key+"`", name)
				}
			}
		}
	}
	for _, table := range []map[Trait][]string{traits, controllerTraits, valueTraits} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			row := rowOf("Traits", string(name))
			for _, detail := range table[name] {
				assert.True(t, name == ErrorType || strings.Contains(row, "`"+detail+"`"), "%s: %s", name, detail)
			}
		}
	}
}
