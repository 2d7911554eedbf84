package terminal

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestEscape(t *testing.T) {
	assert.Equal(t, `a\nb\x1b[2J\u202e\xff\u0085`, Escape("a\nb\x1b[2J\u202e\xff\u0085"))
	assert.Equal(t, "é\t\"\\ 世", Escape("é\t\"\\ 世"))
	assert.Equal(t, "a\\r\n  b", EscapeLines("a\r\nb\n", "  "))
}

func TestProgressShowsOnlyInALongRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		StartProgress(&screen).Stop()
		assert.Empty(t, screen.String())

		progress := StartProgress(&screen)
		progress.Set("downloading\n" + strings.Repeat("x", 100))
		time.Sleep(quietStart + frameTime/2)
		progress.Stop()
		assert.Equal(t, eraseLine+`| 0s downloading\n`+strings.Repeat("x", 61)+eraseLine, screen.String())
	})
}
