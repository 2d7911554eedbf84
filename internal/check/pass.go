package check

import (
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/question"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
)

// Pass is one check's view of one package and its first-party imports.
type Pass struct {
	*operator.Operator
	Settings Settings
	// Findings are what the check has reported.
	Findings []*Finding
	// Unresolved are the places where it could not decide.
	Unresolved []Unresolved
}

// Yes reports whether an answer is certainly yes. An unknown one goes into the coverage.
func (p *Pass) Yes(answer question.Answer) bool {
	p.Undecided(answer)
	return answer.IsYes()
}

// No reports whether an answer is certainly no. An unknown one goes into the coverage.
func (p *Pass) No(answer question.Answer) bool {
	p.Undecided(answer)
	return answer.IsNo()
}

// Undecided puts an unknown answer into the coverage.
func (p *Pass) Undecided(answer question.Answer) {
	if at := answer.At.InProject(); answer.IsUnknown() && at.Valid() {
		p.Unresolved = append(p.Unresolved, Unresolved{Pos: at.Pos(), Reason: answer.Reason})
	}
}

// Report records a finding at an instruction, and returns it for the check to add to. Of the findings
// with one position and subject, the first counts.
func (p *Pass) Report(at flow.Ref, subject, format string, args ...any) *Finding {
	finding := &Finding{Pos: at.Pos(), Func: at.Frame.Func.ShortName(), Subject: subject, Message: fmt.Sprintf(format, args...)}
	finding.Callers = callersOf(at)
	if !at.Frame.Func.Generated && !at.Frame.Func.Pkg.Dependency {
		p.Findings = append(p.Findings, finding)
	}
	return finding
}

// Via adds the calls that lead from the frame top to an instruction; a nil top is the root.
func (f *Finding) Via(at flow.Ref, top *flow.Frame) *Finding {
	chain := at.Chain(top)
	for i, call := range chain[:len(chain)-1] {
		f.Note(call, "%s runs %s", code.FuncName(call.Frame), code.FuncName(chain[i+1].Frame))
	}
	return f
}

// Note adds a step of the path or a piece of evidence, unless the finding already points there.
func (f *Finding) Note(at flow.Ref, format string, args ...any) *Finding {
	if !at.Valid() || at.Frame.Func.Pkg.Dependency {
		return f
	}
	step := Related{at.Pos(), fmt.Sprintf(format, args...)}
	if step.Pos != f.Pos && !slices.ContainsFunc(f.Related, func(r Related) bool { return r.Pos == step.Pos }) {
		f.Related = append(f.Related, step)
	}
	return f
}
