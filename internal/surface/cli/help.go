package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/suggest"
	"github.com/opvet/opvet/internal/surface/checkdoc"
	"github.com/opvet/opvet/internal/surface/report"
)

const usageText = `opvet finds bugs in Kubernetes operators that are written in Go.

Usage:
%s
Flags:
%s
Suppress one finding on its line, the line above or its function:
  //opvet:ignore <check> <reason>

Examples:
  opvet -min-severity=warning -enable=all ./...
  opvet -disable=all -enable=retryreuse ./internal/...
  opvet -write-baseline .opvet-baseline.yml
  go vet -vettool=$(which opvet) ./...

Exit status: 0 no findings, 1 findings, 2 could not analyse what was asked.
`

func helpCommand() subcommand {
	return subcommand{name: "help", run: func(s *session, _ context.Context) (int, error) {
		_, err := io.WriteString(s.Stdout, usage())
		return ExitClean, err
	}}
}

func versionCommand() subcommand {
	return subcommand{
		name: "version", summary: "print the version", shared: []string{"C", "version"},
		run: func(s *session, _ context.Context) (int, error) { return ExitClean, s.printVersion() },
	}
}

func listCommand() subcommand {
	return subcommand{
		name: "list", summary: "list the checks",
		shared: []string{"C", "color", "format", "config", "enable", "disable"}, formats: []string{"text", "json"},
		run: func(s *session, _ context.Context) (int, error) { return ExitClean, s.list() },
	}
}

func explainCommand() subcommand {
	return subcommand{
		name: "explain", operands: "<check>", summary: "describe a check, with examples", shared: []string{"C", "color"},
		run: func(s *session, _ context.Context) (int, error) { return ExitClean, s.explain() },
	}
}

func usage() string {
	var commands []byte
	flags := describeFlags(new(options).flags())
	for _, c := range subcommands() {
		if c.summary != "" {
			commands = fmt.Appendf(commands, "  opvet %-26s%s\n", strings.TrimSpace(c.name+" "+c.operands), c.summary)
		}
		own := new(flag.FlagSet)
		if c.flags != nil {
			c.flags(own)
		}
		if c.name != "" && c.formats != nil {
			own.String("format", "", "output `form`: "+strings.Join(c.formats, ", "))
		}
		if lines := describeFlags(own); lines != nil {
			flags = fmt.Appendf(flags, "After %s:\n%s", c.name, lines)
		}
	}
	return fmt.Sprintf(usageText, commands, flags)
}

func describeFlags(flags *flag.FlagSet) (lines []byte) {
	const margin = 24
	flags.VisitAll(func(f *flag.Flag) {
		value, text := flag.UnquoteUsage(f)
		text = strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", margin))
		lines = fmt.Appendf(lines, "%-*s %s\n", margin-1, "  -"+f.Name+" "+value, text)
	})
	return lines
}

func (s *session) release() string {
	if s.Version != "" {
		return s.Version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (s *session) printVersion() error {
	_, err := fmt.Fprintf(s.Stdout, "opvet %s, built with %s for %s/%s\n",
		s.release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

type listedCheck struct {
	Name      string         `json:"name"`
	Enabled   bool           `json:"enabled"`
	Default   bool           `json:"default"`
	NeedsMain bool           `json:"needsMain"`
	Severity  check.Severity `json:"severity"`
	Summary   string         `json:"summary"`
}

// list shows each check as the settings and flags leave it.
func (s *session) list() error {
	_, selected, err := s.settings()
	if err != nil {
		return err
	}
	docs, err := checkdoc.ParseAll(s.Checks)
	if err != nil {
		return err
	}
	var checks []listedCheck
	width := 0
	for _, doc := range docs {
		c := doc.Check
		enabled := slices.Contains(selected, c)
		checks = append(checks, listedCheck{c.Name, enabled, !c.OptIn, c.NeedsMain, c.Severity, doc.Summary})
		width = max(width, len(c.Name))
	}
	if s.format == "json" {
		return report.WriteJSON(s.Stdout, map[string]any{"checks": checks})
	}
	style := s.style()
	out := fmt.Appendln(nil, style.Bold(fmt.Sprintf("%-*s  STATE  NEEDS  SUMMARY", width, "CHECK")))
	for _, c := range checks {
		state, needs := "on ", ""
		if !c.Enabled {
			state = style.Caution("off")
		}
		if c.NeedsMain {
			needs = "main"
		}
		out = fmt.Appendf(out, "%-*s  %s    %-5s  %s\n", width, c.Name, state, needs, c.Summary)
	}
	_, err = s.Stdout.Write(out)
	return err
}

func (s *session) explain() error {
	if len(s.operands) == 0 {
		return errors.New("explain needs the name of a check; opvet list shows them")
	}
	checks := append(slices.Clip(s.Checks), checkdoc.Directive)
	names := check.Names(checks)
	var pages []string
	for _, name := range s.operands {
		i := slices.Index(names, name)
		if i < 0 {
			return suggest.Unknown("check", name, names)
		}
		doc, err := checkdoc.Parse(checks[i])
		if err != nil {
			return err
		}
		pages = append(pages, doc.Text(s.style().Bold))
	}
	_, err := fmt.Fprint(s.Stdout, strings.Join(pages, "\n"))
	return err
}
