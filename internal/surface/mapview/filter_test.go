package mapview_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/mapview"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// shop has two controllers that hear of the first one's writes.
var shop = opmap.Unit{
	Package: "example.com/m/cmd", Binary: true,
	Controllers: []opmap.Controller{{
		Reconcilers: []opmap.Reconciler{reconciler("Orders")}, SetUp: at(20),
		Watches: []opmap.Watch{
			{Role: "for", Kind: "Order", Predicate: "GenerationChanged", IgnoresStatus: true, Pos: at(21)},
			{Role: "owns", Kind: "Pod", Pos: at(22)},
		},
		Writes: []opmap.Access{
			{Kind: "Order", Verbs: []string{"update", "update status"}, Pos: at(30)},
			{Kind: "Pod", Verbs: []string{"create exec"}, Pos: at(31)},
		},
	}, {
		Reconcilers: []opmap.Reconciler{reconciler("Invoices")}, SetUp: at(40),
		Watches: []opmap.Watch{
			{Role: "watches", Kind: "Invoice", Primary: true, Pos: at(41)}, {Role: "watches", Kind: "Order", Pos: at(42)},
		},
		Reads: []opmap.Access{{Kind: "Secret", Verbs: []string{"get"}, Client: "cached", Pos: at(50)}},
	}},
	Informers: []opmap.Informer{
		{Kind: "Order", Scope: "all namespaces", Cause: "watch", Pos: at(21)},
		{Kind: "Secret", Scope: "all namespaces", Selector: "by label app", Cause: "read", Pos: at(50)},
	},
}

func TestOnlyKeepsWhomAControllerWakes(t *testing.T) {
	picture := mapview.New([]opmap.Unit{shop}, locator)
	require.NoError(t, picture.Only("Orders"))
	binary := picture.Binaries[0]
	require.Len(t, binary.Controllers, 1)
	var wakes []string
	for _, w := range binary.Controllers[0].Wakes {
		wakes = append(wakes, fmt.Sprintln(w.Controller, w.Kind, w.Verbs))
	}
	assert.Equal(t, []string{
		"controller.Orders Order [update]\n", "controller.Invoices Order [update update status]\n",
	}, wakes, "a generation filter drops the status update, and an exec changes no Pod")
	require.Len(t, binary.Informers, 1)
	assert.Equal(t, "Order", binary.Informers[0].Kind)
}

func TestOnlyTakesAnyName(t *testing.T) {
	for _, name := range []string{"controller.Invoices", "invoices", "Invoice", "example.com/m/controller.Invoices"} {
		picture := mapview.New([]opmap.Unit{shop}, locator)
		require.NoError(t, picture.Only(name))
		require.Len(t, picture.Binaries[0].Controllers, 1, name)
		assert.Equal(t, "controller.Invoices", picture.Binaries[0].Controllers[0].Name)
	}
	assert.ErrorContains(t, mapview.New([]opmap.Unit{shop}, locator).Only("controller.Ordres"), "controller.Orders")
	assert.ErrorContains(t, mapview.New(nil, locator).Only("Orders"), "no controllers")
}

func TestStableMapIgnoresMovedCode(t *testing.T) {
	text := func(unit opmap.Unit) string {
		var out strings.Builder
		require.NoError(t, mapview.Stable([]opmap.Unit{unit}).Text(&out, terminal.Style{}))
		return out.String()
	}
	moved := shop
	moved.Controllers = []opmap.Controller{shop.Controllers[1], shop.Controllers[0]}
	moved.Controllers[0].SetUp, moved.Controllers[0].Watches = at(90), slices.Clone(moved.Controllers[0].Watches)
	slices.Reverse(moved.Controllers[0].Watches)
	assert.Equal(t, text(shop), text(moved))
	assert.NotContains(t, text(shop), "widget.go")

	moved.Controllers[0].Watches = moved.Controllers[0].Watches[1:]
	assert.NotEqual(t, text(shop), text(moved))
}
