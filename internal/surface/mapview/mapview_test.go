package mapview_test

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/mapview"
	"github.com/opvet/opvet/internal/surface/opmap"
	"github.com/opvet/opvet/internal/surface/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var locator = report.Locator{WorkDir: "/m", Folders: map[string]report.Folder{"example.com/m/controller": {Dir: "/m/controller"}}}

func at(line int) summary.Pos {
	return summary.Pos{Pkg: "example.com/m/controller", File: "widget.go", Line: line, Col: 2}
}

func reconciler(name string) opmap.Reconciler {
	return opmap.Reconciler{Name: "example.com/m/controller." + name, Pos: at(10)}
}

var widget = opmap.Controller{
	Reconcilers: []opmap.Reconciler{reconciler("Tracing"), reconciler("Widget")},
	SetUp:       at(20),
	Watches: []opmap.Watch{
		{Role: "for", Kind: "Widget.example.com", Form: "typed", Predicate: "Or(GenerationChanged, Funcs)", Pos: at(21)},
		{Role: "owns", Kind: "Deployment.apps", Form: "metadata", Pos: at(22)},
		{Role: "channel", Pos: at(23)},
	},
	Reads: []opmap.Access{
		{Kind: "Widget.example.com", Form: "typed", Verbs: []string{"get"}, Client: "cached", Watched: true, Pos: at(30)},
		{Kind: "Secret", Form: "typed", Verbs: []string{"get", "list"}, Client: "live", Pos: at(31)},
		{Form: "unstructured", Verbs: []string{"get"}, Client: "unknown", Pos: at(32)},
	},
	Writes:     []opmap.Access{{Kind: "Deployment.apps", Form: "typed", Verbs: []string{"create", "patch"}, Pos: at(40)}},
	Requeues:   []opmap.Requeue{{How: "after 30s", Pos: at(50)}},
	Unresolved: []opmap.Unresolved{{What: "a call of hooks[\"<b>end</b>\"] | `x`\n%%", Pos: at(60)}},
}

var gadget = opmap.Controller{
	Reconcilers: []opmap.Reconciler{reconciler("Gadget")},
	SetUp:       at(70),
	Reads:       []opmap.Access{{Kind: "Pod", Verbs: []string{"list"}, Client: "cached", Pos: at(71)}},
}

var units = []opmap.Unit{
	{Package: "example.com/m/api"},
	{Package: "example.com/m/cmd", Binary: true, Controllers: []opmap.Controller{widget}, Unlinked: []opmap.Reconciler{reconciler("Gadget")},
		Unresolved: []opmap.Unresolved{{What: "the cache options", Pos: at(80)}}},
	{Package: "example.com/m/controller", Controllers: []opmap.Controller{widget, gadget}, Unlinked: []opmap.Reconciler{reconciler("Orphan")}},
	{Package: "example.com/m/hack", Binary: true, Unlinked: []opmap.Reconciler{reconciler("Orphan"), reconciler("Widget")}},
}

func TestFormats(t *testing.T) {
	picture := mapview.New(units, locator)
	for name, write := range map[string]func(io.Writer) error{
		"map.txt":  func(w io.Writer) error { return picture.Text(w, terminal.Style{}) },
		"map.json": func(w io.Writer) error { return report.WriteJSON(w, picture) },
		"map.mmd":  picture.Mermaid,
	} {
		var got strings.Builder
		require.NoError(t, write(&got))
		path := filepath.Join("testdata", name)
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(got.String()), 0o644))
		}
		want, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), got.String(), name)
	}
}

func TestCounts(t *testing.T) {
	picture := mapview.New(units, locator)
	assert.Equal(t, 4, picture.Reconcilers)
	assert.Equal(t, 2, picture.Linked, "Gadget has a controller but no watch")
	require.Len(t, picture.Unlinked, 1)
	assert.Equal(t, "example.com/m/controller.Orphan", picture.Unlinked[0].Name)
}

func TestUnreadControllerCountsAsUnlinked(t *testing.T) {
	unread := opmap.Controller{SetUp: at(90), Watches: widget.Watches}
	picture := mapview.New([]opmap.Unit{{Binary: true, Controllers: []opmap.Controller{widget, unread}}}, locator)
	assert.Equal(t, []int{2, 3}, []int{picture.Linked, picture.Reconcilers})
}

func TestEachControllerIsShownWhereItIsKnownBest(t *testing.T) {
	unit := func(path string, binary bool, controllers ...opmap.Controller) opmap.Unit {
		return opmap.Unit{Package: "example.com/m/" + path, Binary: binary, Controllers: controllers}
	}
	vague := opmap.Controller{SetUp: widget.SetUp}
	sibling := widget
	sibling.Reconcilers = gadget.Reconcilers
	for want, units := range map[string][]opmap.Unit{
		"a b":                   {unit("a", true, widget), unit("b", true, widget), unit("controller", false, widget)},
		"cmd":                   {unit("cmd", true, widget), unit("controller", false, vague)},
		"controller":            {unit("app", false, widget), unit("controller", false, widget)},
		"setup":                 {unit("controller", false, vague), unit("setup", false, widget)},
		"controller controller": {unit("controller", false, widget, sibling)},
	} {
		picture := mapview.New(units, locator)
		var got []string
		for _, shown := range append(picture.Binaries, picture.Libraries...) {
			for range shown.Controllers {
				got = append(got, filepath.Base(shown.Package))
			}
		}
		assert.Equal(t, strings.Fields(want), got)
	}
}
