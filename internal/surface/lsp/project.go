package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/declared"
	"github.com/opvet/opvet/internal/frontend/load"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/report"
)

// project is a module in which a file has been opened.
type project struct {
	dir     string
	session load.Session
	// verified is the digest of the models that were last held against the source.
	verified string

	analysed bool
	findings []finding
	trouble  string
}

// finding may outlive the text that it was made in.
type finding struct {
	report.Finding
	basis *basis
}

// basis is what one analysis saw.
type basis struct {
	// texts has the files that its findings point into.
	texts map[string][]byte
	// loaded tells, by folder, the packages that loaded, and whether each is a main package.
	loaded map[string]bool
}

// analyse returns the findings to show, and what kept code from being analysed. That is severe if
// nothing was.
func (p *project) analyse(
	ctx context.Context, options lint.Options, unsaved map[string][]byte,
) (findings []finding, trouble string, severe bool) {
	outcome, program, err := p.lint(ctx, options, unsaved)
	if err != nil {
		return p.findings, fmt.Sprintf("opvet could not analyse %s: %v", p.dir, err), true
	}
	now := &basis{texts: map[string][]byte{}, loaded: map[string]bool{}}
	for _, pkg := range outcome.Result.Packages {
		now.loaded[pkg.Dir] = pkg.Main
	}
	fresh := map[report.Identity]bool{}
	for _, f := range outcome.Findings {
		for _, path := range files(f) {
			if now.texts[path] == nil {
				now.texts[path], _ = program.Overlay.ReadFile(path) // a file that has gone has no lines
			}
		}
		findings, fresh[f.Identity] = append(findings, finding{f, now}), true
	}
	problems := outcome.Result.Problems
	if len(problems) == 0 {
		return findings, "", false
	}
	for _, old := range p.findings {
		if !fresh[old.Identity] && old.restsOnBrokenCode(now, options.Checks) {
			findings = append(findings, old)
		}
	}
	return findings, fmt.Sprintf("opvet could not analyse all of %s:\n%s", p.dir, strings.Join(problems, "\n")), false
}

// lint reads the settings and the baseline anew, which costs little.
func (p *project) lint(
	ctx context.Context, options lint.Options, unsaved map[string][]byte,
) (outcome *lint.Outcome, program *load.Program, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	options.Dir = p.dir
	options.ReadFile = func(path string) ([]byte, error) { return program.Overlay.ReadFile(path) }
	options.Analyse = func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		err := p.useModels(ctx, request)
		if err != nil {
			return nil, err
		}
		config := load.Config{Dir: request.Dir, Patterns: request.Patterns, Tags: request.Tags, Overlay: unsaved}
		if program, err = p.session.Load(ctx, config); err != nil {
			return nil, err
		}
		return driver.Analyse(ctx, program, request)
	}
	linter, err := lint.New(options)
	if err != nil {
		return nil, nil, err
	}
	outcome, err = linter.Run(ctx)
	return outcome, program, err
}

// useModels verifies the project's models only when they change, since that takes a run of the go command.
func (p *project) useModels(ctx context.Context, request driver.Request) error {
	library.Use(request.Models)
	if library.Digest() == p.verified {
		return nil
	}
	err := declared.Verify(ctx, request.Dir, request.Tags, request.Models)
	if err == nil {
		p.verified = library.Digest()
	}
	return err
}

// restsOnBrokenCode reports whether a later analysis had no chance to make the finding again.
func (f finding) restsOnBrokenCode(now *basis, checks []*check.Check) bool {
	needsMain := slices.ContainsFunc(checks, func(c *check.Check) bool { return c.Name == f.Check && c.NeedsMain })
	for dir, isMain := range f.basis.loaded {
		if _, stillLoads := now.loaded[dir]; stillLoads {
			continue
		}
		pointsThere := slices.ContainsFunc(files(f.Finding), func(path string) bool { return filepath.Dir(path) == dir })
		if pointsThere || isMain && needsMain {
			return true
		}
	}
	return false
}

func files(f report.Finding) []string {
	paths := []string{f.Path}
	for _, step := range f.Related {
		paths = append(paths, step.Path)
	}
	if f.Fix != nil {
		for _, edit := range f.Fix.Edits {
			paths = append(paths, edit.Path)
		}
	}
	return paths
}
