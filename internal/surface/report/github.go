package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/opvet/opvet/internal/support/terminal"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes one workflow command for each finding, and for each problem that kept code from
// being analysed. Files under root, the repository's checkout, are relative to it.
func GitHub(w io.Writer, findings []Finding, problems []string, root string) error {
	var out []byte
	for _, f := range findings {
		lines := []string{terminal.Escape(f.Message) + " (" + f.Check + ")"}
		for _, step := range f.Related {
			step.File = step.fromRoot(root)
			lines = append(lines, step.String()+": "+terminal.Escape(step.Message))
		}
		out = fmt.Appendf(out, "::error file=%s,line=%d,col=%d,title=opvet %s::%s\n",
			commandProperty.Replace(terminal.Escape(f.fromRoot(root))), f.Line, f.Column, f.Check, commandData.Replace(strings.Join(lines, "\n")))
	}
	for _, problem := range problems {
		out = fmt.Appendf(out, "::error title=opvet could not analyse everything::%s\n", commandData.Replace(terminal.EscapeLines(problem, "")))
	}
	_, err := w.Write(out)
	return err
}
