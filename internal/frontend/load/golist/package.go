package golist

import (
	"path/filepath"

	"github.com/opvet/opvet/internal/support/cache"
)

// Package is a package as `go list` describes it.
type Package struct {
	ImportPath, Name, Dir             string
	GoFiles, CgoFiles, IgnoredGoFiles []string
	CompiledGoFiles                   []string
	Imports                           []string
	ImportMap                         map[string]string
	DepOnly                           bool
	Module                            *Module
	Error                             *Error
	// Stamp stands for the files of a package that is not first-party.
	Stamp cache.Stamp `json:"-"`
}

const packageFields = "ImportPath,Name,Dir,GoFiles,CgoFiles,IgnoredGoFiles,Imports,ImportMap,DepOnly,Module,Error"

// Module is the module of a package outside the standard library.
type Module struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
	Replace                       *Module
}

// Error is why the go command could not make sense of a package.
type Error struct {
	ImportStack []string
	Pos, Err    string
}

// FirstParty holds for the main module, go.work modules and modules replaced by a local directory.
func (p *Package) FirstParty() bool {
	m := p.Module
	return m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

// ModuleDir is where the source of a first-party package's module is kept, even if it is also vendored.
func (p *Package) ModuleDir() string {
	if p.Module.Replace != nil {
		return p.Module.Replace.Dir
	}
	return p.Module.Dir
}

// Files returns the paths of the package's Go files, without tests.
func (p *Package) Files() []string { return p.paths(p.GoFiles, p.CgoFiles) }

func (p *Package) paths(lists ...[]string) []string {
	var paths []string
	for _, names := range lists {
		for _, name := range names {
			if !filepath.IsAbs(name) {
				name = p.Dir + string(filepath.Separator) + name
			}
			paths = append(paths, name)
		}
	}
	return paths
}

// Resolve turns an import as written into a package path; they differ inside the standard library.
func (p *Package) Resolve(written string) string {
	if path, ok := p.ImportMap[written]; ok {
		return path
	}
	return written
}
