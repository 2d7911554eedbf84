package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/report"
)

func rbacCommand() subcommand {
	var failOnUnused bool
	return subcommand{
		name: "rbac", operands: "[packages]",
		summary: "compare the permissions that each binary needs with its roles and markers",
		shared:  mapCommand().shared,
		formats: []string{"text", "json", "yaml", "markers"},
		flags: func(set *flag.FlagSet) {
			set.BoolVar(&failOnUnused, "fail-on-unused", false, "exit 1 also if a grant is unused")
		},
		run: func(s *session, ctx context.Context) (int, error) { return s.auditRoles(ctx, failOnUnused) },
	}
}

func (s *session) auditRoles(ctx context.Context, failOnUnused bool) (int, error) {
	options := s.lintOptions()
	options.NoBaseline = true
	job, err := lint.New(options)
	if err != nil {
		return ExitFailure, err
	}
	request := job.Request()
	request.Checks, request.Permissions = nil, true
	result, err := s.analyse(ctx, request)
	if err != nil {
		return ExitFailure, err
	}
	// Code that was not analysed may need anything, so no grant could be called unused.
	if s.sayGaps(result); len(result.Problems) > 0 {
		return ExitFailure, errors.New("permissions are not judged unless every package can be analysed")
	}
	if !slices.ContainsFunc(result.Permissions, func(p audit.Package) bool { return p.IsMain }) {
		return ExitFailure, errors.New("permissions belong to binaries, and none of these packages is a main package")
	}
	outcome := audit.Compare(result.Permissions, s.locator(result), s.coversModule(result))
	switch s.format {
	case "json":
		err = report.WriteJSON(s.Stdout, outcome)
	case "yaml":
		err = outcome.YAML(s.Stdout)
	case "markers":
		err = outcome.Markers(s.Stdout)
	default:
		err = outcome.Text(s.Stdout, s.style())
	}
	if err != nil {
		return ExitFailure, fmt.Errorf("writing the permissions: %w", err)
	}
	s.sayCautions(outcome, s.coversModule(result))
	s.sayClosing(result, fmt.Sprintf("%s needed, %d missing, %d unused, %d uncertain",
		count(len(outcome.Needed), "permission"), len(outcome.Missing), len(outcome.Unused), len(outcome.Uncertain)))
	if len(outcome.Missing) > 0 || failOnUnused && len(outcome.Unused) > 0 {
		return ExitFindings, nil
	}
	return ExitClean, nil
}

// coversModule reports whether the command line asks for every package of the module.
func (s *session) coversModule(result *driver.Result) bool {
	for _, p := range result.Packages {
		if p.Requested && p.ModuleDir == s.workDir {
			return slices.Contains(s.patterns(), "./...")
		}
	}
	return false
}

func (s *session) sayCautions(outcome *audit.Report, coversModule bool) {
	if len(outcome.Stale) > 0 {
		s.say("the generated role is stale against the markers; run controller-gen again")
	}
	if len(outcome.Unused) > 0 && !coversModule {
		s.say("only these packages were judged; another binary of the module may share their role")
	}
	for _, binary := range outcome.Binaries {
		isOpen := func(row audit.Row) bool { return row.Binary == binary.Package && !row.IsKnown() }
		if at := slices.IndexFunc(outcome.Uncertain, isOpen); at >= 0 && !binary.Compared {
			open := outcome.Uncertain[at]
			s.say("%s may need more than is listed: %s: %s", binary.Package, open.Location, open.Reason)
		}
	}
}
