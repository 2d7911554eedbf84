package cli

import (
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/support/suggest"
	"github.com/opvet/opvet/internal/surface/checkdoc"
	"github.com/opvet/opvet/internal/surface/config"
	"github.com/opvet/opvet/internal/surface/report"
)

const usageText = `opvet finds bugs in Kubernetes operators that are written in Go.

Usage:
  opvet [flags] [packages]       lint the packages (default ./...)
  opvet map [flags] [packages]   show the controllers that opvet recognises
  opvet list                     list the checks
  opvet explain <check>          describe a check, with examples
  opvet version                  print the version

Flags:
%s
Suppress one finding on its line, the line above or its function:
  //opvet:ignore <check> <reason>

Examples:
  opvet -enable=all ./...
  opvet -disable=all -enable=retryreuse ./internal/...
  opvet -write-baseline .opvet-baseline.yml
  go vet -vettool=$(which opvet) ./...

Exit status: 0 no findings, 1 findings, 2 could not analyse what was asked.
`

func usage() string {
	const margin = 24
	var lines []byte
	new(options).flags().VisitAll(func(f *flag.Flag) {
		value, text := flag.UnquoteUsage(f)
		text = strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", margin))
		lines = fmt.Appendf(lines, "%-*s%s\n", margin, "  -"+f.Name+" "+value, text)
	})
	return fmt.Sprintf(usageText, lines)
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
	_, err := fmt.Fprintf(s.Stdout, "opvet %s, built with %s for %s/%s\n", s.release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

type listedCheck struct {
	Name      string `json:"name"`
	Enabled   bool   `json:"enabled"`
	Default   bool   `json:"default"`
	NeedsMain bool   `json:"needsMain"`
	Summary   string `json:"summary"`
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
		checks = append(checks, listedCheck{c.Name, slices.Contains(selected, c), !c.OptIn, c.NeedsMain, doc.Summary})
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
	checks := append(slices.Clip(s.Checks), checkdoc.Directive)
	names := config.Names(checks)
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
