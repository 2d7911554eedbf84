// Package lint runs the checks that a project's settings choose, and sifts their findings. The command
// and the language server both show what comes out.
package lint

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/source"
	"github.com/opvet/opvet/internal/surface/baseline"
	"github.com/opvet/opvet/internal/surface/config"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/report"
)

// Options say what to lint. Dir, Checks and Analyse are needed; the others override the settings.
type Options struct {
	// Dir is absolute.
	Dir string
	// Checks are all that opvet has.
	Checks []*check.Check
	// Analyse is driver.Run, or a function around it.
	Analyse func(context.Context, driver.Request) (*driver.Result, error)
	// ReadFile reads the source as it was analysed. The default is the result's overlay.
	ReadFile func(path string) ([]byte, error)

	// Patterns are "./..." by default.
	Patterns         []string
	Tags, ConfigFile string
	Enable, Disable  []string
	MinSeverity      check.Severity
	BaselineFile     string
	// NoBaseline reports the findings that a baseline accepts too.
	NoBaseline bool
	// NewFromRev leaves out the findings that the code has at this git revision. Only Run honours it.
	NewFromRev string
}

// Linter has its settings and its baseline read.
type Linter struct {
	Options
	Config   *config.Config
	Selected []*check.Check
	accepted baseline.Baseline
	past     *past
}

// New finds bad input before the slow part starts.
func New(options Options) (*Linter, error) {
	l := &Linter{Options: options}
	var err error
	if l.ConfigFile != "" {
		l.Config, err = config.Load(l.ConfigFile, l.Checks)
	} else {
		l.Config, err = config.Discover(l.Dir, l.Checks)
	}
	if err != nil {
		return nil, err
	}
	if l.Selected, err = l.Config.Select(l.Checks, l.Enable, l.Disable); err != nil {
		return nil, err
	}
	if len(l.Patterns) == 0 {
		l.Patterns = []string{"./..."}
	}
	l.MinSeverity = cmp.Or(l.MinSeverity, l.Config.MinSeverity)
	if l.BaselineFile = cmp.Or(l.BaselineFile, l.Config.BaselineFile()); l.BaselineFile != "" && !l.NoBaseline {
		l.accepted, err = baseline.Load(l.BaselineFile)
	}
	return l, err
}

// Outcome is one analysis, sifted.
type Outcome struct {
	// Result is the analysis as it came.
	Result *driver.Result
	// Findings are the ones to report, and the counts tell what became of the others.
	Findings                                    []report.Finding
	Suppressed, Excluded, Baselined, Old, Minor int
	// Gone counts the findings that the baseline accepts, and that certainly do not occur any more.
	Gone     int
	Coverage report.Coverage
	// Remarks tell of what did not work as the user may think.
	Remarks []string
}

// Run analyses the packages, and sifts the result.
func (l *Linter) Run(ctx context.Context) (*Outcome, error) {
	if err := l.findRevision(ctx); err != nil {
		return nil, err
	}
	result, err := l.Analyse(ctx, l.Request())
	if err != nil {
		return nil, err
	}
	if o := l.Sift(result); l.past == nil || l.past.findings != nil || len(o.Findings) == 0 {
		return o, nil
	}
	if err := l.analysePast(ctx, result); err != nil {
		return nil, err
	}
	return l.Sift(result), nil
}

// Sift passes the findings through directives, exclusions, the baseline and the least severity.
func (l *Linter) Sift(result *driver.Result) *Outcome {
	o := &Outcome{Result: result, Remarks: l.Config.StrayExcludes(moduleDirs(result))}
	locator := Locator(l.Dir, result)
	excluded := func(at report.Location, pkg string) bool {
		return l.Config.Excludes(at.Path, result.Packages[pkg].ModuleDir)
	}

	var findings []check.Finding
	findings, o.Suppressed = l.obeyDirectives(result)
	o.Excluded = drop(&findings, func(f check.Finding) bool { return excluded(locator.Locate(f.Pos), f.Pos.Pkg) })
	files := l.files(result)
	placed, code := locator.Place(findings, files), project{files, moduleDirs(result)}

	var unused baseline.Baseline
	o.Findings, unused = l.accepted.Filter(placed, code)
	o.Baselined, o.Gone = len(placed)-len(o.Findings), l.gone(unused, result)
	if l.past != nil && l.past.findings != nil {
		introduced, _ := l.past.findings.Filter(placed, code)
		introduced = common(introduced, o.Findings)
		o.Findings, o.Old = introduced, len(o.Findings)-len(introduced)
		o.Remarks = append(o.Remarks, l.past.remarks...)
	}
	o.Minor = drop(&o.Findings, func(f report.Finding) bool { return f.Severity < l.MinSeverity })

	coverage := result.Coverage
	coverage.Unresolved = slices.Clone(coverage.Unresolved)
	drop(&coverage.Unresolved, func(u check.Unresolved) bool { return excluded(locator.Locate(u.Pos), u.Pos.Pkg) })
	o.Coverage = locator.Cover(coverage)
	return o
}

// Request is what the options and the settings ask of the driver.
func (l *Linter) Request() driver.Request {
	return driver.Request{
		Dir: l.Dir, Patterns: l.Patterns, Tags: l.Tags,
		Checks: l.Selected, Settings: l.Config.Checks, Models: l.Config.Models,
	}
}

// Locator places the positions of a result, as seen from dir.
func Locator(dir string, result *driver.Result) report.Locator {
	folders := make(map[string]report.Folder, len(result.Packages))
	for path, pkg := range result.Packages {
		folders[path] = report.Folder{Dir: pkg.Dir, ModuleDir: pkg.ModuleDir}
	}
	return report.Locator{WorkDir: dir, Folders: folders}
}

func (l *Linter) files(result *driver.Result) *source.Files {
	read := l.ReadFile
	if read == nil {
		read = result.Overlay.ReadFile
	}
	return source.NewFiles(func(pkg string) string { return result.Packages[pkg].Dir }, read)
}

// project answers a baseline's questions from the source.
type project struct {
	files   *source.Files
	modules []string
}

func (p project) Declares(file, function string) bool {
	return slices.ContainsFunc(p.modules, func(dir string) bool {
		return p.files.Declares(filepath.Join(dir, file), function)
	})
}

func (p project) FuncAt(at report.Location) string { return p.files.FuncAt(at.Path, at.Line) }

func (l *Linter) gone(unused baseline.Baseline, result *driver.Result) (gone int) {
	for path, pkg := range result.Packages {
		if pkg.Requested && !l.coversModule(path, pkg) {
			return 0
		}
	}
	for id, left := range unused {
		if l.hadItsChance(id.Check, result) {
			gone += left
		}
	}
	return gone
}

func moduleDirs(result *driver.Result) []string {
	dirs := map[string]bool{}
	for _, pkg := range result.Packages {
		dirs[pkg.ModuleDir] = true
	}
	return slices.Sorted(maps.Keys(dirs))
}

// drop deletes from a list, and returns how many it deleted.
func drop[T any](list *[]T, unwanted func(T) bool) int {
	before := len(*list)
	*list = slices.DeleteFunc(*list, unwanted)
	return before - len(*list)
}
