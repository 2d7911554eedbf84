package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Matching takes time exponential in a pattern's alternatives and double stars.
const maxGlobBranches = 8

// Excludes says whether findings in file are left out. Globs are relative to the folder of the
// settings file, or to moduleDir if there is no such file above this one. Both paths are absolute,
// or else file is relative to the module and moduleDir is empty.
func (c *Config) Excludes(file, moduleDir string) bool {
	if len(c.Exclude) == 0 {
		return false
	}
	relative := file
	if inModule, ok := below(moduleDir, file); ok {
		relative = inModule
	}
	if inProject, ok := below(filepath.Dir(c.Path), file); ok && c.Path != "" {
		relative = inProject
	}
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		glob, path := fullGlob(pattern), filepath.ToSlash(relative)
		return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
	})
}

// StrayExcludes returns a message for each pattern that looks like an absolute path, and so matches nothing.
func (c *Config) StrayExcludes(moduleDirs []string) (messages []string) {
	roots := append([]string{filepath.Dir(c.Path)}, moduleDirs...)
	for _, pattern := range c.Exclude {
		fixed, _ := doublestar.SplitPattern(fullGlob(pattern) + "/")
		holdsIt := func(root string) bool { return exists(filepath.Join(root, fixed)) }
		if !filepath.IsAbs(pattern) || slices.ContainsFunc(roots, holdsIt) {
			continue
		}
		message := fmt.Sprintf("%s: exclude: %q matches nothing, because patterns start at %s", c.Path, pattern, roots[0])
		if relative, ok := below(roots[0], pattern); ok {
			message += fmt.Sprintf("; write %q", filepath.ToSlash(relative))
		}
		messages = append(messages, message)
	}
	return messages
}

func below(dir, file string) (string, bool) {
	relative, err := filepath.Rel(dir, file)
	return relative, err == nil && filepath.IsLocal(relative)
}

// fullGlob follows .gitignore, where a pattern with no slash but a final one matches at any depth,
// and also takes the go command's "./dir/...".
func fullGlob(pattern string) string {
	if dir, ok := strings.CutSuffix(pattern, "/..."); ok {
		pattern = dir + "/**"
	}
	pattern = strings.TrimSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		return "**/" + pattern
	}
	return strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
}

func checkGlob(pattern string) error {
	switch {
	case strings.TrimSpace(pattern) == "":
		return errors.New("a pattern is empty")
	case strings.HasPrefix(pattern, "!"):
		return fmt.Errorf("%.64q: patterns cannot be negated", pattern)
	case strings.Contains(pattern, `\`):
		return fmt.Errorf("%.64q has a backslash; patterns are globs, with / between folders", pattern)
	case strings.Count(pattern, "{")+strings.Count(pattern, "**") > maxGlobBranches:
		return fmt.Errorf("%.64q has more than the limit of %d \"**\" and \"{\"", pattern, maxGlobBranches)
	case !doublestar.ValidatePattern(pattern):
		return fmt.Errorf("%.64q is not a valid glob; check its brackets and braces", pattern)
	}
	return nil
}
