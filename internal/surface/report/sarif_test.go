package report_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/surface/checkdoc"
	"github.com/opvet/opvet/internal/surface/report"
)

// sarifSchema takes the 2.1.0 schema from go-sarif's source. The library's own Validate would judge
// its re-encoding of a log, and not the bytes that opvet wrote.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	require.NoError(t, err)
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	require.NoError(t, err)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.Split(string(source), "`")[1]))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	require.NoError(t, compiler.AddResource("sarif.json", document))
	schema, err := compiler.Compile("sarif.json")
	require.NoError(t, err)
	return schema
}

func TestSARIF(t *testing.T) {
	schema := sarifSchema(t)
	validate := func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		return schema.Validate(value)
	}
	rule, err := checkdoc.Parse(checkdoc.Directive)
	require.NoError(t, err)
	write := func(run report.Run) *sarif.Run {
		var out strings.Builder
		require.NoError(t, run.SARIF(&out, "v1", []*checkdoc.Doc{rule}))
		require.NoError(t, validate(out.String()))
		require.Error(t, validate(strings.Replace(out.String(), `"columnKind"`, `"columns"`, 1)), "the schema must bite")
		var read sarif.Report
		require.NoError(t, json.Unmarshal([]byte(out.String()), &read))
		return read.Runs[0]
	}
	findings, root := awkward(t)
	moved := findings[0]
	moved.Line, moved.Message, moved.Related = 1, "reworded", nil

	run := write(report.Run{Root: root, Findings: append(findings, moved)})
	assert.Contains(t, *run.Tool.Driver.Rules[0].Help.Markdown, "## Wrong")
	result := run.Results[0]
	assert.Equal(t, "100% \\[x\\](1) {{0}} <b>\n::error::\x1b\\[31m", *result.Message.Text)
	at := result.Locations[0].PhysicalLocation
	assert.Equal(t, "operator/a:b,%20c.go", *at.ArtifactLocation.URI)
	assert.Equal(t, 14, *at.Region.StartColumn, "columns count UTF-16 units")
	assert.Equal(t, "called here", *result.CodeFlows[0].ThreadFlows[0].Locations[0].Location.Message.Text)
	assert.Equal(t, "41bfa2bebc30c5fae0fb319c7f317b09:1", result.PartialFingerprints["opvet/v1"], "fingerprints must never change")
	assert.NotEqual(t, result.PartialFingerprints, run.Results[1].PartialFingerprints)
	alone := write(report.Run{Findings: []report.Finding{moved}}).Results[0]
	assert.Equal(t, result.PartialFingerprints["opvet/v1"], alone.PartialFingerprints["opvet/v1"])
	assert.Regexp(t, "^[0-9a-f]+:1$", result.PartialFingerprints["primaryLocationLineHash"])
	assert.Equal(t, "error", result.Level)
	assert.Equal(t, 19, *at.Region.EndColumn)
	replacement := result.Fixes[0].ArtifactChanges[0].Replacements[0]
	assert.Equal(t, []int{14, 17}, []int{*replacement.DeletedRegion.StartColumn, *replacement.DeletedRegion.EndColumn})
	assert.Equal(t, "put", *replacement.InsertedContent.Text)

	unresolved := write(report.Run{Coverage: report.Coverage{Unresolved: findings[0].Related}}).Invocations[0]
	assert.True(t, *unresolved.ExecutionSuccessful)
	assert.Equal(t, "main.go", *unresolved.ToolExecutionNotifications[0].Locations[0].PhysicalLocation.ArtifactLocation.URI)

	failed := write(report.Run{Problems: []string{"a.go:1:1: undefined: x"}})
	assert.Empty(t, failed.Results)
	assert.False(t, *failed.Invocations[0].ExecutionSuccessful)
}
