package lsp

import (
	"bytes"
	"strings"
	"unicode/utf16"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/surface/report"
)

// view puts findings where they belong in the buffers as they are now.
type view struct {
	buffers   map[string]buffer
	documents map[documentKey]*document
}

type documentKey struct {
	basis *basis
	path  string
}

// document is a file as an analysis saw it, and the edits to it since.
type document struct {
	lines []string
	moves []move
}

// move says that the lines from first up to end have become count lines.
type move struct{ first, end, count int }

func (s *server) view() view { return view{s.buffers, map[documentKey]*document{}} }

func (v view) uri(path string) uri.URI {
	if b, open := v.buffers[path]; open {
		return b.uri
	}
	return uri.File(path)
}

func (v view) document(f finding, path string) *document {
	key := documentKey{f.basis, path}
	if v.documents[key] == nil {
		then, now := f.basis.texts[path], f.basis.texts[path]
		if b, open := v.buffers[path]; open {
			now = b.text
		}
		v.documents[key] = newDocument(then, now)
	}
	return v.documents[key]
}

func newDocument(then, now []byte) *document {
	text := string(then)
	d := &document{lines: strings.SplitAfter(text, "\n")}
	if bytes.Equal(then, now) {
		return d
	}
	for _, edit := range udiff.Lines(text, string(now)) {
		first, end := strings.Count(text[:edit.Start], "\n"), strings.Count(text[:edit.End], "\n")
		d.moves = append(d.moves, move{first, end, strings.Count(edit.New, "\n")})
	}
	return d
}

// line returns the text of a line, counted from 1, with its ending.
func (d *document) line(number int) string {
	if number < 1 || number > len(d.lines) {
		return ""
	}
	return d.lines[number-1]
}

// position turns a line and a column in bytes, both from 1, into the protocol's UTF-16 units, from 0.
func (d *document) position(line, column int) protocol.Position {
	text := d.line(line)
	units := len(utf16.Encode([]rune(text[:min(max(column-1, 0), len(text))])))
	old := max(line-1, 0)
	moved := old
	for _, m := range d.moves {
		if m.end <= old {
			moved += m.count - (m.end - m.first)
		} else if m.first <= old {
			moved -= max(old-m.first-max(m.count-1, 0), 0) // it stays within what replaced it
		}
	}
	return protocol.Position{Line: uint32(moved), Character: uint32(units)}
}

func (v view) span(f finding, at report.Location) protocol.Range {
	d := v.document(f, at.Path)
	start := d.position(at.Line, at.Column)
	if at.EndLine == 0 {
		return protocol.Range{Start: start, End: start}
	}
	end := d.position(at.EndLine, at.EndColumn)
	if before(end, start) {
		end = start
	}
	return protocol.Range{Start: start, End: end}
}

func before(a, b protocol.Position) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Character < b.Character
}

var severities = map[check.Severity]protocol.DiagnosticSeverity{
	check.Error:   protocol.DiagnosticSeverityError,
	check.Warning: protocol.DiagnosticSeverityWarning,
	check.Note:    protocol.DiagnosticSeverityInformation,
}

func (v view) diagnostic(f finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range: v.span(f, f.Location), Severity: severities[f.Severity], Message: protocol.String(f.Message),
		Source: protocol.NewOptional("opvet"), Code: protocol.String(f.Check),
		CodeDescription: protocol.CodeDescription{Href: uri.URI(check.HelpURL(f.Check))},
	}
	for _, step := range f.Related {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: v.uri(step.Path), Range: v.span(f, step.Location)}, Message: step.Message,
		})
	}
	return d
}
