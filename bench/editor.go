package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editor measures the time from an unsaved edit to the diagnostics for that version of the file.
func (b bench) editor(ctx context.Context, s *subject) error {
	if !b.wants("editor") {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	cmd := s.command(ctx, b.caches(), b.opvet.args[0], "lsp")
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	defer func() {
		cancel()
		_ = cmd.Wait()
	}()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	c := &client{published: make(chan *protocol.PublishDiagnosticsParams, 1000), trouble: make(chan string, 1000)}
	_, _, c.server = protocol.NewClient(ctx, c, jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	if _, err := c.server.Initialize(ctx, &protocol.InitializeParams{}); err != nil {
		return err
	}
	for _, file := range []struct{ label, path string }{
		{"a controller", s.controllerFile()}, {"the most imported package", s.editedFile()},
	} {
		if file.path == "" {
			continue
		}
		samples, err := c.typeIn(ctx, s, file.path, 2*b.runs+1)
		if err != nil {
			return fmt.Errorf("opvet lsp: %w", err)
		}
		b.report.atMost("editor, edit in "+file.label, float64(median(samples).wall.Milliseconds()), 300, " ms")
		b.report.note("in the editor, %s is %s", file.label, filepath.Base(file.path))
	}
	return nil
}

type client struct {
	protocol.UnimplementedClient
	server    protocol.Server
	version   int32
	published chan *protocol.PublishDiagnosticsParams
	trouble   chan string
}

func (c *client) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	c.published <- params
	return nil
}

func (c *client) ShowMessage(_ context.Context, params *protocol.ShowMessageParams) error {
	c.trouble <- params.Message
	return nil
}

// typeIn opens a file, and times each of so many edits.
func (c *client) typeIn(ctx context.Context, s *subject, path string, edits int) (samples []sample, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c.version++
	item := protocol.TextDocumentItem{URI: uri.File(path), Version: c.version, Text: string(text)}
	if err = c.server.DidOpen(ctx, &protocol.DidOpenTextDocumentParams{TextDocument: item}); err == nil {
		err = c.await(ctx, item.URI)
	}
	for i := 0; i < edits && err == nil; i++ {
		c.version++
		change := &protocol.TextDocumentContentChangeWholeDocument{Text: item.Text + s.newFunction()}
		params := &protocol.DidChangeTextDocumentParams{ContentChanges: []protocol.TextDocumentContentChangeEvent{change}}
		params.TextDocument.URI, params.TextDocument.Version = item.URI, c.version
		start := time.Now()
		if err = c.server.DidChange(ctx, params); err == nil {
			err = c.await(ctx, item.URI)
		}
		samples = append(samples, sample{wall: time.Since(start)})
	}
	return samples, err
}

func (c *client) await(ctx context.Context, file uri.URI) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case message := <-c.trouble:
			return errors.New(message)
		case update := <-c.published:
			if version, _ := update.Version.Get(); update.URI == file && version == c.version {
				return nil
			}
		}
	}
}
