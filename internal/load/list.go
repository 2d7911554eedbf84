package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
)

// listed is a package as `go list` describes it.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	Imports               []string
	ImportMap             map[string]string
	Standard, DepOnly     bool
	Module                *module
	Error                 *listError
}

const listedFields = "ImportPath,Name,Dir,GoFiles,CgoFiles,Imports,ImportMap,Standard,DepOnly,Module,Error"

type module struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
	Replace                       *module
}

type listError struct {
	ImportStack []string
	Pos, Err    string
}

// firstParty holds for the main module, go.work modules and modules replaced by a local directory.
func (p *listed) firstParty() bool {
	m := p.Module
	return m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

func (p *listed) files() []string {
	var paths []string
	for _, names := range [][]string{p.GoFiles, p.CgoFiles} {
		for _, name := range names {
			paths = append(paths, filepath.Join(p.Dir, name))
		}
	}
	return paths
}

// resolve turns an import as written into a package path; they differ inside the standard library.
func (p *listed) resolve(written string) string {
	if path, ok := p.ImportMap[written]; ok {
		return path
	}
	return written
}

// list returns the packages that match and all that they import, each after its imports.
func list(ctx context.Context, config Config) ([]*listed, error) {
	args := []string{"list", "-e", "-deps", "-json=" + listedFields}
	if config.Tags != "" {
		args = append(args, "-tags="+config.Tags)
	}
	args = append(append(args, "--"), config.Patterns...)
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = config.Dir
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, strings.TrimSpace(stderr.String()))
	}
	var packages []*listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		p := new(listed)
		if err := decoder.Decode(p); errors.Is(err, io.EOF) {
			return packages, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
}
