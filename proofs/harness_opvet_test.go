package proofs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// finding is one entry of opvet's JSON output.
type finding struct {
	Check   string `json:"check"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d: %s (%s)", f.File, f.Line, f.Message, f.Check)
}

// findingsUnder returns what any check reports in the files below a directory.
func findingsUnder(t *testing.T, dir string) []finding {
	t.Helper()
	require.DirExists(t, dir)
	all, err := lintModule()
	require.NoError(t, err)
	return slices.DeleteFunc(slices.Clone(all), func(f finding) bool {
		return !strings.HasPrefix(filepath.ToSlash(f.File), dir)
	})
}

// lintModule builds opvet from this checkout and runs every check on this module, once.
var lintModule = sync.OnceValues(func() (_ []finding, err error) {
	dir, err := os.MkdirTemp("", "opvet-proofs-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	opvet := filepath.Join(dir, "opvet")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", opvet, "./cmd/opvet").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building opvet: %w\n%s", err, out)
	}

	const exitFindings = 1
	var stderr bytes.Buffer
	cmd := exec.Command(opvet, "-enable=all", "-format=json", "./...")
	cmd.Env = append(os.Environ(), "OPVET_CACHE=off")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != exitFindings {
		return nil, fmt.Errorf("running opvet: %w\n%s", err, &stderr)
	}
	var report struct {
		Findings []finding `json:"findings"`
	}
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("reading opvet's output: %w\n%s", err, &stderr)
	}
	return report.Findings, nil
})
