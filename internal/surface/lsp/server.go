// Package lsp is the language server. It shows what the command would report if the editor's buffers
// were saved.
package lsp

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/opvet/opvet/internal/surface/lint"
)

// server handles messages one at a time and in order, while work analyses beside it.
type server struct {
	protocol.UnimplementedServer
	options lint.Options
	version string
	client  protocol.Client
	// changed holds a signal if something has changed since the last analysis began.
	changed chan struct{}
	exit    context.CancelFunc

	mutex       sync.Mutex
	folders     []string
	canWatch    bool
	wasShutDown bool
	buffers     map[string]buffer // the open Go files, by path
	// projects has the one that was edited last first.
	projects []*project
	// interrupt ends the analysis that is running, if a newer one could replace it soon.
	interrupt context.CancelFunc
	// shown has the files in which the client has diagnostics.
	shown map[string]bool
}

type buffer struct {
	// uri is as the client spells it.
	uri     uri.URI
	version int32
	text    []byte
}

// Serve speaks the protocol until the client ends it. Each module is linted with the options, apart from
// their Dir, which is the workspace if the client names none, and their Analyse and ReadFile.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options lint.Options, version string) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(pipes{in, out}), jsonrpc2.WithCodec(codec{}))
	s := &server{
		options: options, version: version, client: protocol.ClientDispatcher(conn), exit: exit,
		changed: make(chan struct{}, 1), buffers: map[string]buffer{}, interrupt: func() {},
	}
	// protocol.NewServer would handle notifications concurrently, and so could reorder edits.
	conn.Go(ctx, protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))
	go s.work(ctx)
	var err error
	select {
	case <-ctx.Done():
	case <-conn.Done():
		err = conn.Err()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.wasShutDown {
		return errors.Join(errors.New("the editor ended the session without a shutdown request"), err)
	}
	return nil
}

// pipes are the process's own, and are closed with it.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	folders, _ := params.WorkspaceFolders.Get()
	for _, folder := range folders {
		s.folders = append(s.folders, folder.URI.FsPath())
	}
	if len(s.folders) == 0 {
		s.folders = []string{s.options.Dir}
		if root := params.RootURI; root != nil { //nolint:staticcheck // older clients send nothing else
			s.folders[0] = root.FsPath()
		}
	}
	if workspace := params.Capabilities.Workspace; workspace != nil && workspace.DidChangeWatchedFiles != nil {
		dynamic := workspace.DidChangeWatchedFiles.DynamicRegistration
		s.canWatch = dynamic != nil && *dynamic
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "opvet", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			HoverProvider: protocol.Boolean(true),
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix},
			},
		},
	}, nil
}

// watched covers code, settings, baselines, models, roles and CRDs.
const watched = `{"watchers": [{"globPattern": "**/*.{go,mod,work,yaml,yml,json}"}]}`

func (s *server) Initialized(ctx context.Context, _ *protocol.InitializedParams) error {
	if s.canWatch {
		jsonrpc2.Async(ctx) // the reply has to be read meanwhile
		// A client that refuses still tells of the files that it saves.
		_ = s.client.RegisterCapability(ctx, &protocol.RegistrationParams{Registrations: []protocol.Registration{
			{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: protocol.LSPAny(watched)},
		}})
	}
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.wasShutDown, s.projects = true, nil
	s.interrupt()
	return nil
}

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.edit(buffer{params.TextDocument.URI, params.TextDocument.Version, []byte(params.TextDocument.Text)})
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	for _, change := range params.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
			s.edit(buffer{params.TextDocument.URI, params.TextDocument.Version, []byte(whole.Text)})
		}
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.buffers, params.TextDocument.URI.FsPath())
	s.signal()
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.signal()
	return nil
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.signal()
	return nil
}

func (s *server) edit(b buffer) {
	path := b.uri.FsPath()
	if !b.uri.IsFile() || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.bringForward(path) {
		s.buffers[path] = b
		s.interrupt()
		s.signal()
	}
}

func (s *server) signal() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}
