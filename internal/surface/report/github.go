package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/terminal"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	commandNames    = map[check.Severity]string{check.Note: "notice", check.Warning: "warning", check.Error: "error"}
)

// GitHub writes one workflow command for each finding, and for each problem that kept code from
// being analysed.
func (r Run) GitHub(w io.Writer) error {
	var out []byte
	annotate := func(command string, at Location, title string, lines ...string) {
		file := commandProperty.Replace(terminal.Escape(at.fromRoot(r.Root)))
		out = fmt.Appendf(out, "::%s file=%s,line=%d,col=%d,title=opvet %s::%s\n",
			command, file, at.Line, at.Column, title, commandData.Replace(strings.Join(lines, "\n")))
	}
	for _, f := range r.Findings {
		lines := []string{terminal.Escape(f.Message) + " (" + f.Check + ")"}
		for _, step := range f.Related {
			step.File = step.fromRoot(r.Root)
			lines = append(lines, step.String()+": "+terminal.Escape(step.Message))
		}
		annotate(commandNames[f.Severity], f.Location, f.Check, lines...)
	}
	if r.UnresolvedFails {
		for _, place := range r.Coverage.Unresolved {
			annotate("warning", place.Location, "unresolved", terminal.Escape(place.Message))
		}
	}
	for _, problem := range r.Problems {
		text := commandData.Replace(terminal.EscapeLines(problem, ""))
		out = fmt.Appendf(out, "::error title=opvet could not analyse everything::%s\n", text)
	}
	_, err := w.Write(out)
	return err
}
