package lsp_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/opvet/opvet/internal/check"
	models "github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/lsp"
)

// shout reports each call of Bad in a binary, and offers to call Good.
var shout = &check.Check{
	Name: "shout", Severity: check.Warning, NeedsMain: true,
	Doc: "// Package shout reports a call of Bad.\n//\n// # Fault\n//\n// It is loud.\npackage shout",
	Run: func(pass *check.Pass) {
		for _, pkg := range pass.Code.Packages {
			for _, f := range pkg.Funcs {
				for i, in := range f.Instrs {
					if !in.IsCall() || !strings.HasSuffix(in.Name, ".Bad") {
						continue
					}
					end := f.At(i)
					end.Col += len("Bad")
					pass.Findings = append(pass.Findings, &check.Finding{
						Pos: f.At(i), Func: f.ShortName(), Message: "too loud",
						Related: []check.Related{{Pos: f.Callee(i).Pos, Message: "declared here"}},
						Fix:     &check.Fix{Message: "Call Good", Edits: []check.Edit{{Start: f.At(i), End: end, Text: "Good"}}},
					})
				}
			}
		}
	},
}

const (
	library = "lib/lib.go"
	sound   = "package lib\n\nfunc Bad()  {}\nfunc Good() {}\nfunc Run() {\n\t_ = \"é😀\"; Good()\n}\n"
	program = "package main\nimport \"example.com/m/lib\"\nfunc main() { lib.Run() }\n"
)

var faulty = strings.Replace(sound, "; Good()", "; Bad()", 1)

// editor is a client whose workspace has a module in a folder below it.
type editor struct {
	*testing.T
	protocol.UnimplementedClient
	server    protocol.Server
	dir       string
	versions  map[string]int32
	published chan *protocol.PublishDiagnosticsParams
	messages  chan string
	ended     chan error
}

func newEditor(t *testing.T) *editor {
	t.Setenv("OPVET_CACHE", t.TempDir())
	t.Setenv("GOWORK", "off")
	workspace := t.TempDir()
	e := &editor{
		T: t, dir: filepath.Join(workspace, "my operator"), versions: map[string]int32{}, ended: make(chan error, 1),
		published: make(chan *protocol.PublishDiagnosticsParams, 100), messages: make(chan string, 100),
	}
	e.save("go.mod", "module example.com/m\ngo 1.26\n")
	e.save("main.go", program)
	e.save(library, sound)
	ours, theirs := net.Pipe()
	t.Cleanup(func() { _ = ours.Close() })
	go func() {
		e.ended <- lsp.Serve(t.Context(), theirs, theirs, lint.Options{Dir: workspace, Checks: []*check.Check{shout}}, "v1")
	}()
	_, _, e.server = protocol.NewClient(t.Context(), e, jsonrpc2.NewStream(ours))
	_, err := e.server.Initialize(t.Context(), &protocol.InitializeParams{})
	require.NoError(t, err)
	return e
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.published <- params
	return nil
}

func (e *editor) ShowMessage(_ context.Context, params *protocol.ShowMessageParams) error {
	e.messages <- params.Message
	return nil
}

func (e *editor) uri(name string) uri.URI { return uri.File(filepath.Join(e.dir, name)) }

func (e *editor) save(name, text string) {
	path := filepath.Join(e.dir, name)
	require.NoError(e, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(e, os.WriteFile(path, []byte(text), 0o644))
}

func (e *editor) send(name, text string) {
	if e.versions[name]++; e.versions[name] == 1 {
		item := protocol.TextDocumentItem{URI: e.uri(name), Version: 1, Text: text}
		require.NoError(e, e.server.DidOpen(e.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
		return
	}
	params := &protocol.DidChangeTextDocumentParams{
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}},
	}
	params.TextDocument.URI, params.TextDocument.Version = e.uri(name), e.versions[name]
	require.NoError(e, e.server.DidChange(e.Context(), params))
}

// edit changes a buffer, and returns its diagnostics.
func (e *editor) edit(name, text string) []protocol.Diagnostic {
	e.send(name, text)
	for {
		update := receive(e, e.published)
		if version, _ := update.Version.Get(); update.URI == e.uri(name) && version == e.versions[name] {
			return update.Diagnostics
		}
	}
}

func receive[T any](e *editor, from chan T) (value T) {
	e.Helper()
	select {
	case value = <-from:
	case <-time.After(2 * time.Minute):
		e.Fatal("the server is silent")
	}
	return value
}

func (e *editor) actions(line uint32) []*protocol.CodeAction {
	at := protocol.Position{Line: line}
	offered, err := e.server.CodeAction(e.Context(), &protocol.CodeActionParams{
		TextDocument: protocol.TextDocumentIdentifier{URI: e.uri(library)}, Range: protocol.Range{Start: at, End: at},
	})
	require.NoError(e, err)
	var actions []*protocol.CodeAction
	for _, action := range offered {
		actions = append(actions, action.(*protocol.CodeAction))
	}
	return actions
}

func places(diagnostics []protocol.Diagnostic) (list []string) {
	for _, d := range diagnostics {
		list = append(list, fmt.Sprintf("%v %d:%d", d.Code, d.Range.Start.Line, d.Range.Start.Character))
	}
	return list
}

func TestAnUnsavedFaultIsShownExplainedAndFixed(t *testing.T) {
	e := newEditor(t)
	assert.Empty(t, e.edit(library, sound))
	diagnostics := e.edit(library, faulty)
	require.Equal(t, []string{"shout 5:12"}, places(diagnostics), "columns count UTF-16 units")
	d := diagnostics[0]
	assert.Equal(t, protocol.DiagnosticSeverityWarning, d.Severity)
	assert.EqualValues(t, check.HelpURL("shout"), d.CodeDescription.Href)
	require.Len(t, d.RelatedInformation, 1)
	assert.Equal(t, protocol.Position{Line: 2, Character: 5}, d.RelatedInformation[0].Location.Range.Start)

	hover := func(at protocol.Position) *protocol.Hover {
		params := &protocol.HoverParams{}
		params.TextDocument.URI, params.Position = e.uri(library), at
		answer, err := e.server.Hover(t.Context(), params)
		require.NoError(t, err)
		return answer
	}
	assert.Contains(t, hover(d.Range.Start).Contents.(*protocol.MarkupContent).Value, "It is loud.")
	assert.Nil(t, hover(protocol.Position{Line: 2}))

	assert.Empty(t, e.actions(2))
	call := protocol.Range{Start: d.Range.Start, End: protocol.Position{Line: 5, Character: 15}}
	assert.Equal(t, []protocol.TextEdit{{Range: call, NewText: "Good"}}, e.actions(5)[0].Edit.Changes[e.uri(library)])
	assert.Empty(t, e.edit(library, sound))

	require.NoError(t, e.server.Shutdown(t.Context()))
	require.NoError(t, e.server.Exit(t.Context()))
	assert.NoError(t, receive(e, e.ended))
}

func TestSuppressionNeedsAReason(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n"} {
		e := newEditor(t)
		text := strings.ReplaceAll(faulty, "\n", ending)
		e.edit(library, text)
		edit := e.actions(5)[1].Edit.Changes[e.uri(library)][0]
		require.Equal(t, "\t//opvet:ignore shout "+ending, edit.NewText)
		require.Equal(t, protocol.Position{Line: 5}, edit.Range.Start)

		text = strings.Replace(text, "\t_ =", edit.NewText+"\t_ =", 1)
		assert.Equal(t, []string{"directive 5:1", "shout 6:12"}, places(e.edit(library, text)))
		assert.Empty(t, e.edit(library, strings.Replace(text, "shout ", "shout it has to be heard", 1)))
	}
}

func TestFindingsOutliveCodeThatDoesNotCompile(t *testing.T) {
	e := newEditor(t)
	e.edit(library, faulty)
	broken := strings.Replace(faulty, "func Run", "func half(\n\nfunc Run", 1)
	assert.Equal(t, []string{"shout 7:12"}, places(e.edit(library, broken)))
	require.Len(t, e.actions(7), 1, "the fix was for other text")
	assert.Equal(t, []string{"shout 8:12"}, places(e.edit(library, "\n"+broken)))

	e.edit("main.go", program+"var _ int = ``\n")
	assert.Equal(t, []string{"shout 5:12"}, places(e.edit(library, faulty+"\n")), "only main can find it")
	e.edit("main.go", program)
	assert.Empty(t, e.edit(library, sound))
	assert.Empty(t, e.messages)
}

func TestTheLastOfManyEditsCounts(t *testing.T) {
	e := newEditor(t)
	for i := range 50 {
		e.send(library, strings.Repeat("\n", i)+sound)
	}
	for places(e.edit(library, faulty)) == nil {
		// An analysis that began earlier may end first.
	}
	closed := &protocol.DidCloseTextDocumentParams{TextDocument: protocol.TextDocumentIdentifier{URI: e.uri(library)}}
	require.NoError(t, e.server.DidClose(t.Context(), closed))
	for {
		update := receive(e, e.published)
		if _, open := update.Version.Get(); !open {
			assert.Empty(t, update.Diagnostics, "the file on disk is sound")
			return
		}
	}
}

func TestSettingsApply(t *testing.T) {
	e := newEditor(t)
	e.save(".opvet.yml", "min-severity: error\n")
	assert.Empty(t, e.edit(library, faulty))
	e.save(".opvet.yml", "min-severity: warning\n")
	assert.Len(t, e.edit(library, faulty), 1)
	e.save(".opvet.yml", "disable: [shuot]\n")
	assert.Len(t, e.edit(library, faulty), 1)
	assert.Regexp(t, `\.opvet\.yml.*shuot`, receive(e, e.messages))
}

func TestTheProjectsModelsApply(t *testing.T) {
	e := newEditor(t)
	t.Cleanup(func() { models.Use(nil) })
	const settings = `models:
  - version: 1
    packages:
      - {path: example.com/m/lib, rows: [{names: %s, effect: error.new, reason: NotFound}]}
`
	e.save(".opvet.yml", fmt.Sprintf(settings, "Good"))
	assert.Len(t, e.edit(library, faulty), 1)
	assert.NotEmpty(t, models.Digest())
	assert.Empty(t, e.messages)
	e.save(".opvet.yml", fmt.Sprintf(settings, "Absent"))
	e.edit(library, faulty)
	assert.Regexp(t, `\.opvet\.yml:4.*Absent`, receive(e, e.messages))
}

func TestCodeThatNeverCompiledIsNotPassedOverInSilence(t *testing.T) {
	e := newEditor(t)
	assert.Empty(t, e.edit(library, faulty+"var _ int = ``\n"))
	assert.Contains(t, receive(e, e.messages), "lib.go:8:13: cannot use")
}

func TestExitWithoutShutdownFails(t *testing.T) {
	e := newEditor(t)
	require.NoError(t, e.server.Exit(t.Context()))
	assert.ErrorContains(t, receive(e, e.ended), "without a shutdown")
}
