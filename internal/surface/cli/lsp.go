package cli

import (
	"context"
	"errors"
	"flag"

	"github.com/opvet/opvet/internal/surface/lsp"
)

func lspCommand() subcommand {
	return subcommand{
		name: "lsp", operands: "[flags]", summary: "serve an editor on standard input and output",
		shared: []string{"C", "tags", "config", "enable", "disable", "min-severity", "baseline"},
		// Some editors pass it to every server.
		flags: func(flags *flag.FlagSet) { flags.Bool("stdio", true, "accepted and ignored") },
		run:   (*session).serveEditor,
	}
}

func (s *session) serveEditor(ctx context.Context) (int, error) {
	if len(s.operands) > 0 {
		return ExitFailure, errors.New("lsp takes no packages: it analyses the module of each file that is opened")
	}
	return ExitClean, lsp.Serve(ctx, s.Stdin, s.Stdout, s.lintOptions(), s.release())
}
