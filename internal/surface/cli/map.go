package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/mapview"
	"github.com/opvet/opvet/internal/surface/report"
)

// mapOptions are the flags that only the map has.
type mapOptions struct {
	controller string
	stable     bool
}

func mapCommand() subcommand {
	var options mapOptions
	return subcommand{
		name: "map", operands: "[flags] [packages]", summary: "show the controllers that opvet recognises",
		shared:  []string{"C", "color", "format", "tags", "config", "enable", "disable", "baseline", "min-severity"},
		formats: []string{"text", "json", "mermaid", "html"},
		flags: func(flags *flag.FlagSet) {
			flags.StringVar(&options.controller, "controller", "", "show only the controller of this `name` or kind")
			flags.BoolVar(&options.stable, "stable", false, "leave out positions, so that the map can be committed")
		},
		run: func(s *session, ctx context.Context) (int, error) { return s.drawMap(ctx, options) },
	}
}

func (s *session) drawMap(ctx context.Context, options mapOptions) (int, error) {
	isPage := s.format == "html"
	if isPage && options.stable {
		return ExitFailure, errors.New("-stable cannot be used with -format=html, which shows lines of source")
	}
	// Only the page shows findings and permissions.
	settings := s.lintOptions()
	settings.NoBaseline = !isPage
	job, err := lint.New(settings)
	if err != nil {
		return ExitFailure, err
	}
	request := job.Request()
	if request.Map, request.Permissions = true, isPage; !isPage {
		request.Checks = nil
	}
	result, err := s.analyse(ctx, request)
	if err != nil {
		return ExitFailure, err
	}
	picture := mapview.New(result.Units, s.locator(result))
	if options.stable {
		picture = mapview.Stable(result.Units)
	}
	if options.controller != "" {
		if err := picture.Only(options.controller); err != nil {
			s.sayGaps(result) // the controller may be in a package that did not load
			return ExitFailure, err
		}
	}
	if err := s.writeMap(picture, job, result); err != nil {
		return ExitFailure, fmt.Errorf("writing the map: %w", err)
	}
	s.sayGaps(result)
	all := count(picture.Reconcilers, "reconciler")
	s.sayClosing(result, fmt.Sprintf("%d of %s linked to their watches", picture.Linked, all))
	if len(result.Problems) > 0 {
		return ExitFailure, nil
	}
	return ExitClean, nil
}

func (s *session) writeMap(picture *mapview.Map, job *lint.Linter, result *driver.Result) error {
	switch s.format {
	case "json":
		return report.WriteJSON(s.Stdout, picture)
	case "mermaid":
		return picture.Mermaid(s.Stdout)
	case "html":
		sifted := job.Sift(result)
		linted := mapview.Linted{
			Findings: sifted.Findings, Undecided: sifted.Coverage.Unresolved, Problems: result.Problems, ReadFile: os.ReadFile,
		}
		if len(result.Problems) == 0 { // code that was not analysed may need anything
			linted.Permissions = audit.Compare(result.Permissions, s.locator(result), s.coversModule(result))
		}
		return picture.HTML(s.Stdout, linted)
	}
	return picture.Text(s.Stdout, s.style())
}
