package suggest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/support/suggest"
)

func TestClosest(t *testing.T) {
	for name, want := range map[string]string{
		"enabel":      "enable",
		"disabled":    "disable",
		"Retry-Reuse": "retryreuse",
		"settings":    "",
		"":            "",
	} {
		got, ok := suggest.Closest(name, []string{"enable", "disable", "retryreuse"})
		assert.Equal(t, want, got, name)
		assert.Equal(t, want != "", ok, name)
	}
}
