package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/directive"
	"github.com/opvet/opvet/internal/surface/checkdoc"
)

// CodeAction goes by whole lines, since a cursor is seldom on the very word.
func (s *server) CodeAction(_ context.Context, p *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	if only := p.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	v := s.view()
	for _, f := range s.findings() {
		if f.Path != p.TextDocument.URI.FsPath() {
			continue
		}
		if at := v.span(f, f.Location); at.End.Line < p.Range.Start.Line || at.Start.Line > p.Range.End.Line {
			continue
		}
		if fix := v.fix(f); fix != nil {
			actions = append(actions, fix)
		}
		if f.Check != directive.Check {
			actions = append(actions, v.suppression(f))
		}
	}
	return actions, nil
}

// fix is nil once the text has changed, since it was certainly right only for what was analysed.
func (v view) fix(f finding) *protocol.CodeAction {
	if f.Fix == nil || slices.ContainsFunc(files(f.Finding), func(path string) bool { return v.document(f, path).moves != nil }) {
		return nil
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, edit := range f.Fix.Edits {
		file := v.uri(edit.Path)
		changes[file] = append(changes[file], protocol.TextEdit{Range: v.span(f, edit.Location), NewText: edit.Text})
	}
	action := v.action(f, f.Fix.Message, changes)
	action.IsPreferred = new(true)
	return action
}

// suppression leaves the reason to the user. Until there is one, the directive silences nothing, and is
// itself reported.
func (v view) suppression(f finding) *protocol.CodeAction {
	line := v.document(f, f.Path).line(f.Line)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	ending := "\n"
	if strings.HasSuffix(line, "\r\n") {
		ending = "\r\n"
	}
	above := protocol.Position{Line: v.span(f, f.Location).Start.Line}
	return v.action(f, "Suppress "+f.Check+" here, with a reason", map[uri.URI][]protocol.TextEdit{
		v.uri(f.Path): {{Range: protocol.Range{Start: above, End: above}, NewText: indent + "//opvet:ignore " + f.Check + " " + ending}},
	})
}

func (v view) action(f finding, title string, changes map[uri.URI][]protocol.TextEdit) *protocol.CodeAction {
	return &protocol.CodeAction{
		Title: title, Kind: new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{v.diagnostic(f)}, Edit: &protocol.WorkspaceEdit{Changes: changes},
	}
}

// Hover explains the checks that have a finding under the cursor.
func (s *server) Hover(_ context.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	v := s.view()
	findings := slices.DeleteFunc(s.findings(), func(f finding) bool {
		if f.Path != p.TextDocument.URI.FsPath() {
			return true
		}
		at := v.span(f, f.Location)
		return before(p.Position, at.Start) || before(at.End, p.Position)
	})
	var explanations []string
	for _, c := range slices.Concat(s.options.Checks, []*check.Check{checkdoc.Directive}) {
		if slices.ContainsFunc(findings, func(f finding) bool { return f.Check == c.Name }) {
			doc, err := checkdoc.Parse(c)
			if err != nil {
				return nil, err
			}
			explanations = append(explanations, "## "+c.Name+"\n\n"+doc.Markdown(3))
		}
	}
	if explanations == nil {
		return nil, nil
	}
	text := strings.Join(explanations, "\n")
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}}, nil
}
