package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/directive"
	"github.com/opvet/opvet/internal/surface/config"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/report"
)

// obeyDirectives drops the suppressed findings, and adds findings about the directives themselves.
func (l *linter) obeyDirectives(result *driver.Result) (findings []check.Finding, suppressed int) {
	sets := make(map[string]*directive.Set, len(result.Packages))
	for path, pkg := range result.Packages {
		sets[path] = directive.NewSet(pkg.Directives)
	}
	for _, f := range result.Findings {
		if set := sets[f.Pos.Pkg]; set != nil && set.Suppress(f.Check, f.Pos.File, f.Pos.Line) {
			suppressed++
		} else {
			findings = append(findings, f)
		}
	}
	known := config.Names(l.Checks)
	for path, pkg := range result.Packages {
		if !pkg.Requested {
			continue
		}
		// Any importer may be what reports in a package, and nothing imports a main package.
		seenWhole := pkg.Main || l.coversModule(path, pkg)
		unused := sets[path].Unused(func(name string) bool { return seenWhole && l.hadItsChance(name, result) })
		for _, p := range append(directive.Malformed(pkg.Directives, known), unused...) {
			pos := summary.Pos{Pkg: path, File: p.File, Line: p.Line, Col: p.Col}
			findings = append(findings, check.Finding{Check: directive.Check, Pos: pos, Message: p.Message, Func: p.Func, Subject: p.Subject})
		}
	}
	return findings, suppressed
}

// hadItsChance says whether the silence of a check means anything.
func (l *linter) hadItsChance(name string, result *driver.Result) bool {
	return len(result.Problems) == 0 && slices.ContainsFunc(l.selected, func(c *check.Check) bool {
		return c.Name == name && (!c.NeedsMain || lintsMain(result))
	})
}

func lintsMain(result *driver.Result) bool {
	for _, pkg := range result.Packages {
		if pkg.Requested && pkg.Main {
			return true
		}
	}
	return false
}

// coversModule says whether one of the patterns matches every package of pkg's module.
func (s *session) coversModule(importPath string, pkg driver.Package) bool {
	modulePath := strings.TrimSuffix(importPath, "/"+report.Relative(pkg.ModuleDir, pkg.Dir))
	return slices.ContainsFunc(s.patterns(), func(pattern string) bool {
		root, wildcard := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		if !wildcard {
			return pattern == "all" || pattern == "work"
		}
		if strings.HasPrefix(modulePath+"/", root+"/") {
			return true
		}
		if !filepath.IsAbs(root) {
			root = filepath.Join(s.workDir, root)
		}
		return filepath.IsLocal(report.Relative(root, pkg.ModuleDir))
	})
}
