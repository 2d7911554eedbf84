package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/directive"
	"github.com/opvet/opvet/internal/surface/checkdoc"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/report"
)

// obeyDirectives drops the suppressed findings, and adds findings about the directives themselves.
func (l *Linter) obeyDirectives(result *driver.Result) (findings []check.Finding, suppressed int) {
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
	known := check.Names(l.Checks)
	for path, pkg := range result.Packages {
		if !pkg.Requested {
			continue
		}
		// Any importer may be what reports in a package, and nothing imports a main package.
		seenWhole := pkg.Main || l.coversModule(path, pkg)
		unused := sets[path].Unused(func(name string) bool { return seenWhole && l.hadItsChance(name, result) })
		for _, p := range append(directive.Malformed(pkg.Directives, known), unused...) {
			findings = append(findings, check.Finding{
				Check: directive.Check, Severity: checkdoc.Directive.Severity, Message: p.Message,
				Pos: summary.Pos{Pkg: path, File: p.File, Line: p.Line, Col: p.Col}, Func: p.Func, Subject: p.Subject,
			})
		}
	}
	return findings, suppressed
}

// hadItsChance says whether the silence of a check means anything.
func (l *Linter) hadItsChance(name string, result *driver.Result) bool {
	return len(result.Problems) == 0 && slices.ContainsFunc(l.Selected, func(c *check.Check) bool {
		return c.Name == name && (!c.NeedsMain || HasMain(result))
	})
}

// HasMain reports whether a main package was among those linted.
func HasMain(result *driver.Result) bool {
	for _, pkg := range result.Packages {
		if pkg.Requested && pkg.Main {
			return true
		}
	}
	return false
}

// coversModule says whether one of the patterns matches every package of pkg's module.
func (l *Linter) coversModule(importPath string, pkg driver.Package) bool {
	modulePath := strings.TrimSuffix(importPath, "/"+report.Relative(pkg.ModuleDir, pkg.Dir))
	return slices.ContainsFunc(l.Patterns, func(pattern string) bool {
		root, wildcard := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		if !wildcard {
			return pattern == "all" || pattern == "work"
		}
		if strings.HasPrefix(modulePath+"/", root+"/") {
			return true
		}
		if !filepath.IsAbs(root) {
			root = filepath.Join(l.Dir, root)
		}
		return filepath.IsLocal(report.Relative(root, pkg.ModuleDir))
	})
}
