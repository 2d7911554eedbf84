package checkdoc

import (
	"fmt"
	"strings"
)

const referenceOpening = `<!-- Generated from analyzers/*/doc.go by "go test ./internal/surface/checkdoc -update". DO NOT EDIT. -->

# Checks

` + "`opvet explain <check>`" + ` prints the same text. A check that needs main judges a whole binary, so it reports only when a
main package is among those linted. [Configuration](configuration.md) says how to turn checks on and off.

| Check | Default | Needs main | Summary |
|---|---|---|---|
`

// Reference is the text of docs/checks.md.
func Reference(docs []*Doc) string {
	page := []byte(referenceOpening)
	for _, d := range docs {
		state, needsMain := "on", ""
		if d.Check.OptIn {
			state = "off"
		}
		if d.Check.NeedsMain {
			needsMain = "yes"
		}
		summary := strings.ReplaceAll(strings.TrimSpace(markdown(paragraph(d.Summary), 0)), "|", `\|`)
		page = fmt.Appendf(page, "| [%s](#%[1]s) | %s | %s | %s |\n", d.Check.Name, state, needsMain, summary)
	}
	for _, d := range docs {
		page = fmt.Appendf(page, "\n## %s\n\n%s\nProof: [proofs/%[1]s](../proofs/%[1]s).\n", d.Check.Name, d.Markdown(3))
	}
	return string(page)
}
