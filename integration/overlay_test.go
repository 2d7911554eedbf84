package integration

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFaultInAnOverlay(t *testing.T) {
	const file = "internal/store/write.go"
	s, aside, opvet := operator(t), newShell(t), project(t, "bin/opvet")
	repair(s)
	s.expect(0, opvet)

	aside.write("write.go", strings.Replace(s.read(file), "recording pods: %w", "recording pods: %v", 1))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{file: filepath.Join(aside.dir, "write.go")}})
	require.NoError(t, err)
	aside.write("overlay.json", string(overlay))
	found := failures(s.with("GOFLAGS=-overlay="+filepath.Join(aside.dir, "overlay.json")).expect(1, opvet))
	require.Len(t, found, 1)
	assert.Regexp(t, `^internal/store/write.go:.*\(maskedconflict\)`, found[0])
	s.expect(0, opvet)
}
