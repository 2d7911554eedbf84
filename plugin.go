// Package opvet registers opvet as a module plugin of golangci-lint. The command is in cmd/opvet,
// and the checks, as go/analysis analyzers, are in the analyzers package.
package opvet

import (
	"context"
	"errors"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/frontend/declared"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/surface/config"
)

// golangci-lint finds its plugins by importing them.
func init() { register.Plugin("opvet", New) }

// New returns the plugin. settings have the schema of .opvet.yml. That file itself is not read,
// because golangci-lint would not notice a change to it and would replay old findings.
func New(settings any) (register.LinterPlugin, error) {
	decoded, err := config.Decode(settings, analyzers.Checks())
	if err != nil {
		return nil, err
	}
	if decoded.Baseline != "" {
		return nil, errors.New("baseline: only the opvet command reads one; golangci-lint has issues.new-from-rev")
	}
	return plugin{decoded}, nil
}

type plugin struct {
	config *config.Config
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	known := analyzers.Checks()
	selected, err := p.config.Select(known, nil, nil)
	if err != nil {
		return nil, err
	}
	if err := declared.Verify(context.Background(), ".", "", p.config.Models); err != nil {
		return nil, err
	}
	library.Use(p.config.Models)
	suite := adapter.NewSuite(adapter.Options{
		Settings:      p.config.Checks,
		Excludes:      p.config.Excludes,
		MinSeverity:   p.config.MinSeverity,
		FixesInPlace:  true,
		KeepsAllFacts: true,
		LeaveNolint:   true, // or nolintlint would take every //nolint:opvet for unused
		OmitRelated:   true, // or each step of a path would become an issue
	})
	list := []*analysis.Analyzer{suite.Directives(check.Names(known))}
	for _, c := range selected {
		list = append(list, suite.Analyzer(c))
	}
	return list, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
