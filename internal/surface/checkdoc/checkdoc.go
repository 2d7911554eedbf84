// Package checkdoc reads a check's doc.go, the one source of `opvet list`, `opvet explain`, the rule
// help in SARIF and docs/checks.md.
package checkdoc

import (
	"fmt"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"strings"

	"github.com/opvet/opvet/internal/check"
)

// Doc is the documentation of one check.
type Doc struct {
	Check *check.Check
	// Summary is the first sentence without its "Package name": "Reports ...".
	Summary string
	// body is what follows the first sentence.
	body []comment.Block
}

// Parse reads the check's package comment.
func Parse(c *check.Check) (*Doc, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "doc.go", c.Doc, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil {
		return nil, fmt.Errorf("documentation of %s: %w", c.Name, err)
	}
	text, ok := strings.CutPrefix(file.Doc.Text(), "Package "+c.Name+" ")
	if !ok {
		return nil, fmt.Errorf("documentation of %s: it must start with \"Package %[1]s\"", c.Name)
	}
	opening, sections, _ := strings.Cut(text, "\n\n")
	sentence, rest, _ := strings.Cut(strings.Join(strings.Fields(opening), " ")+" ", ". ")
	return &Doc{
		Check:   c,
		Summary: strings.ToUpper(sentence[:1]) + strings.TrimSpace(sentence[1:]) + ".",
		body:    new(comment.Parser).Parse(rest + "\n\n" + sections).Content,
	}, nil
}

// ParseAll parses each of the checks.
func ParseAll(checks []*check.Check) ([]*Doc, error) {
	docs := make([]*Doc, len(checks))
	for i, c := range checks {
		var err error
		if docs[i], err = Parse(c); err != nil {
			return nil, err
		}
	}
	return docs, nil
}

// Sections returns the headings, in order.
func (d *Doc) Sections() []string {
	var titles []string
	for _, block := range d.body {
		if _, ok := block.(*comment.Heading); ok {
			titles = append(titles, strings.Trim(plain(block), "# \n"))
		}
	}
	return titles
}

// Text is the documentation for a terminal. heading dresses the name and the section titles.
func (d *Doc) Text(heading func(string) string) string {
	parts := []string{heading(d.Check.Name) + "\n", plain(paragraph(d.Summary + " " + d.conditions()))}
	for _, block := range d.body {
		text := plain(block)
		if _, ok := block.(*comment.Heading); ok {
			text = heading(strings.TrimSpace(text)) + "\n"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n")
}

// Markdown is the documentation without a title, with section headings of the given level.
func (d *Doc) Markdown(level int) string {
	parts := []string{markdown(paragraph(d.Summary+" "+d.conditions()), level)}
	for _, block := range d.body {
		parts = append(parts, markdown(block, level))
	}
	return strings.Join(parts, "\n")
}

func (d *Doc) conditions() string {
	text := "On by default."
	if d.Check.OptIn {
		text = "Off by default: turn it on with -enable=" + d.Check.Name + "."
	}
	if d.Check.NeedsMain {
		text += " It judges a whole binary, so it needs a main package among those linted."
	}
	return text
}

func paragraph(text string) comment.Block {
	return &comment.Paragraph{Text: []comment.Text{comment.Plain(text)}}
}

func plain(block comment.Block) string {
	printer := comment.Printer{TextWidth: 80, TextCodePrefix: "\t"}
	text := printer.Text(&comment.Doc{Content: []comment.Block{block}})
	return strings.ReplaceAll(string(text), "\t", "    ")
}

func markdown(block comment.Block, level int) string {
	if code, ok := block.(*comment.Code); ok {
		language := "go"
		if strings.HasPrefix(code.Text, "checks:") {
			language = "yaml"
		}
		return "```" + language + "\n" + code.Text + "```\n"
	}
	printer := comment.Printer{HeadingLevel: level, HeadingID: func(*comment.Heading) string { return "" }, DocLinkBaseURL: "https://pkg.go.dev"}
	return string(printer.Markdown(&comment.Doc{Content: []comment.Block{block}}))
}
