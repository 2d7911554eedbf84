package adapter

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/directive"
)

// reporter turns one analyzer's findings into diagnostics.
type reporter struct {
	pass    *analysis.Pass
	unit    *unit
	options *Options
}

func (r reporter) unsuppressed(findings []check.Finding) {
	for _, finding := range findings {
		if !r.suppressed(finding) {
			r.finding(finding)
		}
	}
}

// suppressed asks the package where the finding lies, which need not be the one that found it.
func (r reporter) suppressed(f check.Finding) bool {
	home := r.unit.lookup(f.Pos.Pkg)
	return home != nil && slices.ContainsFunc(home.Directives, func(d directive.Directive) bool {
		return (!d.Nolint || !r.options.LeaveNolint) && d.Suppresses(f.Check, f.Pos.File, f.Pos.Line)
	})
}

func (r reporter) finding(f check.Finding) {
	if f.Severity < r.options.MinSeverity {
		return
	}
	if len(f.Offers)+len(f.Wordings) > 0 {
		f = r.unit.resolve(f)
	}
	pos, err := r.locate(f.Pos)
	if err != nil {
		r.report(analysis.Diagnostic{
			Pos:     r.packageClause(),
			Message: fmt.Sprintf("at %s/%s:%d (%v): %s", f.Pos.Pkg, f.Pos.File, f.Pos.Line, err, f.Message),
		})
		return
	}
	if r.excluded(f.Pos, pos) {
		return
	}
	r.report(analysis.Diagnostic{Pos: pos, Message: f.Message, Related: r.related(f.Related), SuggestedFixes: r.fixes(f)})
}

func (r reporter) failure(err error) {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	r.report(analysis.Diagnostic{
		Pos:     r.packageClause(),
		Message: fmt.Sprintf("opvet could not analyse %s: %s", r.pass.Pkg.Path(), cause),
	})
}

func (r reporter) report(d analysis.Diagnostic) {
	if r.options.NameCheck {
		d.Message += " (" + r.pass.Analyzer.Name + ")"
	}
	r.pass.Report(d)
}

func (r reporter) packageClause() token.Pos {
	return sourceFile(r.pass.Fset, r.pass.Files).Package
}

func (r reporter) excluded(at summary.Pos, pos token.Pos) bool {
	if r.options.Excludes == nil {
		return false
	}
	file := r.pass.Fset.File(pos).Name()
	return r.options.Excludes(file, r.unit.sources.moduleDir(r.unit.lookup(at.Pkg)))
}

func (r reporter) related(steps []check.Related) []analysis.RelatedInformation {
	if r.options.OmitRelated {
		return nil
	}
	var related []analysis.RelatedInformation
	for _, step := range steps {
		if pos, err := r.locate(step.Pos); err == nil {
			related = append(related, analysis.RelatedInformation{Pos: pos, Message: step.Message})
		}
	}
	return related
}

// fixes gives all of a fix's edits or none.
func (r reporter) fixes(f check.Finding) []analysis.SuggestedFix {
	fix := f.Fix
	if fix == nil {
		return nil
	}
	suggested := analysis.SuggestedFix{Message: fix.Message}
	for _, edit := range fix.Edits {
		start, startErr := r.locate(edit.Start)
		end, endErr := r.locate(edit.End)
		elsewhere := edit.Start.Pkg != f.Pos.Pkg || edit.Start.File != f.Pos.File
		if startErr != nil || endErr != nil || elsewhere && r.options.FixesInPlace {
			return nil
		}
		suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{Pos: start, End: end, NewText: []byte(edit.Text)})
	}
	return []analysis.SuggestedFix{suggested}
}

func (r reporter) locate(at summary.Pos) (token.Pos, error) {
	home := r.unit.lookup(at.Pkg)
	if home == nil {
		return token.NoPos, fmt.Errorf("%q is not a first-party import", at.Pkg)
	}
	return r.unit.sources.pos(home, at)
}
