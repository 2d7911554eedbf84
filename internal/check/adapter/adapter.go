// Package adapter presents checks as go/analysis analyzers.
//
// One analyzer owns the facts: it summarises each first-party package, and its result is the unit
// that the checks' analyzers question. None of them returns an error, since golangci-lint would
// cancel its whole run; what could not be analysed is reported as a diagnostic.
package adapter

import (
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/directive"
)

// Options fit a suite to its driver. The zero value works in any.
type Options struct {
	// Settings are the defaults of the analyzers' flags.
	Settings check.Settings
	// Runs, if set, is asked before each check runs, and so after flags are parsed.
	Runs func(*check.Check) bool
	// MinSeverity drops the findings below it.
	MinSeverity check.Severity
	// Excludes, if set, drops the findings in a file. Both paths are absolute.
	Excludes func(file, moduleDir string) bool

	// KeepsAllFacts says that the driver shows a package the facts of its indirect imports too, so
	// that facts need not relay them.
	KeepsAllFacts bool
	// LocalReplacement says that the package is in a module replaced by a folder. It is for a driver
	// that analyses one package and leaves Module.Replace unset.
	LocalReplacement bool
	// LeaveNolint reports findings under a //nolint:opvet, for a driver that filters them itself.
	LeaveNolint bool
	// OmitRelated leaves out the path to the fault.
	OmitRelated bool
	// FixesInPlace leaves out a fix in another file than its finding, for a driver that would drop the edits.
	FixesInPlace bool
	// NameCheck ends each message with the check's name, for a driver that does not print it.
	NameCheck bool
}

// Suite makes analyzers that share their facts and settings. A driver runs those of one suite only.
type Suite struct {
	options Options
	facts   *analysis.Analyzer
}

// NewSuite returns a suite for a particular driver.
func NewSuite(options Options) *Suite {
	return &Suite{options: options, facts: factsAnalyzer(options)}
}

var portable = NewSuite(Options{})

// Analyzer wraps a check for any driver.
func Analyzer(c *check.Check) *analysis.Analyzer { return portable.Analyzer(c) }

// Directives is [Suite.Directives] for any driver.
func Directives(known []string) *analysis.Analyzer { return portable.Directives(known) }

// Analyzer wraps a check.
func (s *Suite) Analyzer(c *check.Check) *analysis.Analyzer {
	a := s.analyzer(c.Name, docText(c), func(r reporter) {
		if r.unit.engine == nil || s.options.Runs != nil && !s.options.Runs(c) {
			return
		}
		findings, err := r.unit.run(c, s.options.Settings)
		if err != nil {
			r.failure(err)
		}
		r.unsuppressed(findings)
	})
	a.URL = check.HelpURL(c.Name)
	bindFlags(&a.Flags, c.Name, &s.options.Settings)
	return a
}

// Directives returns the analyzer that reports what concerns no single check: malformed directives,
// and packages that could not be analysed. known are the names of all checks, enabled or not.
func (s *Suite) Directives(known []string) *analysis.Analyzer {
	const doc = "report malformed //opvet:ignore directives, and packages that opvet could not analyse"
	return s.analyzer(directive.Check, doc, func(r reporter) {
		if r.unit.err != nil {
			r.failure(r.unit.err)
		}
		if r.unit.root == nil {
			return
		}
		for _, problem := range directive.Malformed(r.unit.root.Directives, known) {
			finding := check.Finding{Check: directive.Check, Severity: check.Note, Message: problem.Message}
			finding.Pos.Pkg, finding.Pos.File = r.unit.root.Path, problem.File
			finding.Pos.Line, finding.Pos.Col = problem.Line, problem.Col
			r.finding(finding)
		}
	})
}

func (s *Suite) analyzer(name, doc string, run func(reporter)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     name,
		Doc:      doc,
		Requires: []*analysis.Analyzer{s.facts},
		Run: func(pass *analysis.Pass) (any, error) {
			run(reporter{pass: pass, unit: pass.ResultOf[s.facts].(*unit), options: &s.options})
			return nil, nil
		},
	}
}

// docText turns the package comment of a check's doc.go into an analyzer's help.
func docText(c *check.Check) string {
	var text strings.Builder
	for line := range strings.Lines(c.Doc) {
		comment, ok := strings.CutPrefix(line, "//")
		if !ok {
			break
		}
		text.WriteString(strings.TrimPrefix(comment, " "))
	}
	return strings.TrimSpace(strings.TrimPrefix(text.String(), fmt.Sprintf("Package %s ", c.Name)))
}
