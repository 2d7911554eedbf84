package check

import (
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/model"
)

// Pass is one check's view of one package and its first-party imports.
type Pass struct {
	*model.Model
	Settings Settings
	// Findings are what the check has reported.
	Findings []*Finding
}

// Report records a finding at an instruction, and returns it for the check to add to. Of the findings
// with one position and subject, the first counts.
func (p *Pass) Report(at flow.Ref, subject, format string, args ...any) *Finding {
	finding := &Finding{Pos: at.Pos(), Func: at.Frame.Func.ShortName(), Subject: subject, Message: fmt.Sprintf(format, args...)}
	if !at.Frame.Func.Generated {
		p.Findings = append(p.Findings, finding)
	}
	return finding
}

// Via adds the calls that lead from the frame top to an instruction; a nil top is the root.
func (f *Finding) Via(at flow.Ref, top *flow.Frame) *Finding {
	chain := at.Chain(top)
	for i, call := range chain[:len(chain)-1] {
		f.Note(call, "%s runs %s", model.FuncName(call.Frame), model.FuncName(chain[i+1].Frame))
	}
	return f
}

// Note adds a step of the path or a piece of evidence, unless the finding already points there.
func (f *Finding) Note(at flow.Ref, format string, args ...any) *Finding {
	if !at.Valid() {
		return f
	}
	step := Related{at.Pos(), fmt.Sprintf(format, args...)}
	if step.Pos != f.Pos && !slices.ContainsFunc(f.Related, func(r Related) bool { return r.Pos == step.Pos }) {
		f.Related = append(f.Related, step)
	}
	return f
}
