package golist

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// testImports does not ask the go command, which passes over end-to-end tests for their build tags.
func (t *Tool) testImports(patterns []string, packages []*Package) map[string][]string {
	imports := map[string][]string{}
	for _, p := range packages {
		if !p.FirstParty() || p.DepOnly {
			continue
		}
		if _, done := imports[p.Module.Path]; !done && t.coversModule(patterns, p) {
			imports[p.Module.Path] = t.testImportsOf(p.Module.Path, p.ModuleDir())
		}
	}
	return imports
}

func (t *Tool) coversModule(patterns []string, p *Package) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		dir, wild := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		return wild && (dir == p.Module.Path || isDirectory(dir) && within(p.ModuleDir(), t.absolute(dir)))
	})
}

func (t *Tool) testImportsOf(module, root string) []string {
	var paths []string
	walk(root, func(dir string) bool {
		if dir != root && isModule(dir) {
			return false
		}
		own := path.Join(module, filepath.ToSlash(strings.TrimPrefix(dir, root)))
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), "_test.go") {
				imports := t.importsOf(filepath.Join(dir, entry.Name()))
				paths = append(paths, slices.DeleteFunc(imports, func(path string) bool { return path == own })...)
			}
		}
		return true
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}

// importsOf returns what it can read: a broken test is not opvet's to report.
func (t *Tool) importsOf(name string) []string {
	text, err := t.Overlay.ReadFile(name)
	if err != nil {
		return nil
	}
	var paths []string
	file, _ := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly|parser.SkipObjectResolution)
	for _, spec := range file.Imports {
		if imported, err := strconv.Unquote(spec.Path.Value); err == nil {
			paths = append(paths, imported)
		}
	}
	return paths
}
