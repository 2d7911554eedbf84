package golist

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// normalise widens a file to its package, since half a package does not type-check, and lets
// "./..." at the root of a workspace that is no module itself mean the workspace's modules.
func (t *Tool) normalise(patterns []string) []string {
	var normal []string
	for _, pattern := range patterns {
		path := t.absolute(pattern)
		if info, err := os.Stat(path); err == nil && !info.IsDir() && strings.HasSuffix(pattern, ".go") {
			normal = append(normal, filepath.Dir(path))
		} else if modules := t.workspaceBelow(pattern); len(modules) > 0 {
			normal = append(normal, modules...)
		} else {
			normal = append(normal, pattern)
		}
	}
	return normal
}

func (t *Tool) workspaceBelow(pattern string) []string {
	root, ok := t.wildcardRoot(pattern)
	if !ok || t.absolute(pattern) != filepath.Join(root, "...") {
		return nil
	}
	var patterns []string
	for _, dir := range t.workspaceModules() {
		if within(root, dir) {
			return nil
		}
		if within(dir, root) {
			patterns = append(patterns, filepath.Join(dir, "..."))
		}
	}
	return patterns
}

// workspaceModules leaves it to the go command to report a broken go.work.
func (t *Tool) workspaceModules() []string {
	data, err := os.ReadFile(t.workFile())
	if err != nil {
		return nil
	}
	work, err := modfile.ParseWork(t.workFile(), data, nil)
	if err != nil {
		return nil
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, join(filepath.Dir(t.workFile()), use.Path))
	}
	return dirs
}

func (t *Tool) absolute(path string) string { return join(t.Dir, path) }

func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func isDirectory(pattern string) bool { return build.IsLocalImport(pattern) || filepath.IsAbs(pattern) }

// wildcardRoot returns the directory below which a pattern such as ./cmd/... searches.
func (t *Tool) wildcardRoot(pattern string) (string, bool) {
	prefix, _, wild := strings.Cut(pattern, "...")
	dir, _ := filepath.Split(prefix)
	return t.absolute(dir), wild && isDirectory(pattern)
}

// walk visits root and the directories below it that a wildcard searches, as long as visit says so.
func walk(root string, visit func(dir string) (descend bool)) {
	// The separator makes WalkDir follow a root that is a symbolic link.
	start := root + string(filepath.Separator)
	_ = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if path != start && !isSearched(entry.Name()) || !visit(filepath.Clean(path)) {
			return filepath.SkipDir
		}
		return nil
	})
}

func isSearched(name string) bool {
	return name[0] != '.' && name[0] != '_' && name != "testdata" && name != "vendor"
}

func isModule(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil && !info.IsDir()
}

func (t *Tool) nestedModules(patterns []string, packages []*Package) []string {
	requested := map[string]bool{}
	for _, p := range packages {
		if p.FirstParty() && !p.DepOnly {
			requested[p.ModuleDir()] = true
		}
	}
	var nested []string
	for _, pattern := range patterns {
		root, ok := t.wildcardRoot(pattern)
		if !ok {
			continue
		}
		prefix, _, _ := strings.Cut(t.absolute(pattern), "...")
		walk(root, func(dir string) bool {
			if dir != root && strings.HasPrefix(dir, prefix) && !requested[dir] && isModule(dir) {
				nested = append(nested, dir)
			}
			return true
		})
	}
	slices.Sort(nested)
	return slices.Compact(nested)
}
