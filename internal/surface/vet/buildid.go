package vet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/declared"
	"github.com/opvet/opvet/internal/surface/config"
)

// buildID is the tool's part of go vet's cache key. go vet knows nothing of .opvet.yml, so the
// settings count as part of the tool: otherwise a change to them would replay old findings.
func buildID(known []*check.Check) ([]byte, error) {
	hash := sha256.New()
	if err := copyExecutable(hash); err != nil {
		return nil, err
	}
	for i, dir := range mainModuleDirs() {
		if err := writeSettings(hash, i, dir, known); err != nil {
			return nil, err
		}
	}
	return hash.Sum(nil), nil
}

func copyExecutable(w io.Writer) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(w, file)
	return err
}

// mainModuleDirs has one folder, or one for each module of a workspace.
func mainModuleDirs() []string {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if dirs := strings.TrimSpace(string(out)); err == nil && dirs != "" {
		return strings.Split(dirs, "\n")
	}
	return []string{"."}
}

// writeSettings writes the same for the same settings in another checkout, and nothing for the
// defaults, so that projects share go vet's work on their dependencies.
func writeSettings(w io.Writer, index int, dir string, known []*check.Check) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	settings, err := config.Discover(dir, known)
	if err != nil {
		return err
	}
	if reflect.DeepEqual(settings, &config.Config{Path: settings.Path, Version: settings.Version}) {
		return nil
	}
	// This runs once for a whole run of go vet, and the rest once for each package.
	if err := declared.Verify(context.Background(), dir, "", settings.Models); err != nil {
		return err
	}
	if settings.Path, err = filepath.Rel(dir, settings.Path); err != nil {
		return err
	}
	return json.NewEncoder(w).Encode([]any{index, settings})
}
