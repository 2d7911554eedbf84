package opvet_test

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet"
	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/knowledge/library"
)

func build(t *testing.T, settings any) map[string]*analysis.Analyzer {
	t.Helper()
	constructor, err := register.GetPlugin("opvet")
	require.NoError(t, err)
	plugin, err := constructor(settings)
	require.NoError(t, err)
	list, err := plugin.BuildAnalyzers()
	require.NoError(t, err)
	require.NoError(t, analysis.Validate(list))
	byName := map[string]*analysis.Analyzer{}
	for _, a := range list {
		byName[a.Name] = a
	}
	return byName
}

func TestPluginRunsDefaultChecks(t *testing.T) {
	built := build(t, nil)
	assert.Contains(t, built, "directive")
	for _, c := range analyzers.Checks() {
		assert.Equal(t, !c.OptIn, built[c.Name] != nil, c.Name)
	}
}

func TestPluginSettings(t *testing.T) {
	built := build(t, map[string]any{
		"enable":  []any{"watchonly"},
		"disable": []any{"retryreuse"},
		"checks":  map[string]any{"stalediscovery": map[string]any{"strict": true}},
	})
	assert.Contains(t, built, "watchonly")
	assert.NotContains(t, built, "retryreuse")
	assert.Equal(t, "true", built["stalediscovery"].Flags.Lookup("strict").Value.String())

	_, err := opvet.New(map[string]any{"enabel": []any{"watchonly"}})
	assert.ErrorContains(t, err, `did you mean "enable"?`)
}

func TestExportedAnalyzersAreValid(t *testing.T) {
	assert.NoError(t, analysis.Validate(append(analyzers.All(), analyzers.Directives)))
}

func TestPluginModels(t *testing.T) {
	t.Cleanup(func() { library.Use(nil) })
	settings := func(name, effect string) any {
		row := map[string]any{"names": name, "effect": effect}
		entry := map[string]any{"path": "os", "rows": []any{row}}
		return map[string]any{"models": []any{map[string]any{"version": 1, "packages": []any{entry}}}}
	}
	build(t, settings("Getpid", "clock"))
	assert.Equal(t, library.Clock, library.Lookup("os.Getpid").Role)

	_, err := opvet.New(settings("Getpid", "clok"))
	assert.EqualError(t, err, `models: unknown effect "clok"; did you mean "clock"?`)

	plugin, err := opvet.New(settings("Getpidd", "clock"))
	require.NoError(t, err)
	_, err = plugin.BuildAnalyzers()
	assert.ErrorContains(t, err, "models: the row names nothing: os has no Getpidd")
}
