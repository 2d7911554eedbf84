package integration

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNeovim(t *testing.T) {
	_, err := exec.LookPath("nvim")
	require.NoError(t, err, "install Neovim: https://neovim.io")
	s := operator(t).with("OPVET="+project(t, "bin/opvet"), "XDG_CACHE_HOME="+t.TempDir(), "XDG_STATE_HOME="+t.TempDir())
	repair(s)
	saved := s.read("internal/store/write.go")

	o := s.expect(0, "nvim", "--headless", "--clean", "-n", "-S", project(t, "integration/testdata/neovim.lua"))
	assert.Equal(t, `opvet maskedconflict at fmt.Errorf("recording 😀 pods: %v", err)
fixed: _ = "é😀"; return fmt.Errorf("recording 😀 pods: %w", err)
`, o.stdout)
	assert.Equal(t, saved, s.read("internal/store/write.go"))
}
