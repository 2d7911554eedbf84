package describe_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/opmap"
)

func mapped(t *testing.T, patterns ...string) map[string]opmap.Unit {
	t.Helper()
	result, err := driver.Run(t.Context(), driver.Request{Dir: "../../../testdata/checks", Patterns: patterns, Map: true})
	require.NoError(t, err)
	require.Empty(t, result.Problems)
	units := map[string]opmap.Unit{}
	for _, unit := range result.Units {
		units[path.Base(unit.Package)] = unit
	}
	return units
}

func lines[T any](items []T, describe func(T) []any) (list []string) {
	for _, item := range items {
		list = append(list, strings.Join(strings.Fields(fmt.Sprintln(describe(item)...)), " "))
	}
	return list
}

func names(reconcilers []opmap.Reconciler) []string {
	return lines(reconcilers, func(r opmap.Reconciler) []any { return []any{path.Base(r.Name)} })
}

func accesses(list []opmap.Access) []string {
	return lines(list, func(a opmap.Access) []any { return []any{a.Kind, a.Form, a.Verbs, a.Client, a.Watched} })
}

func TestUnit(t *testing.T) {
	units := mapped(t, "./mapped/...")
	binary, library := units["mapped"], units["widget"]
	require.True(t, binary.Binary)
	require.Len(t, binary.Controllers, 2)
	widget, open := binary.Controllers[0], binary.Controllers[1]

	t.Run("reconcilers", func(t *testing.T) {
		assert.Equal(t, []string{"widget.timed", "widget.Reconciler"}, names(widget.Reconcilers))
		assert.Equal(t, []string{"mapped.reconcileNote"}, names(open.Reconcilers))
		assert.Equal(t, []string{"widget.Forgotten"}, names(binary.Unlinked))
	})
	t.Run("a library names its controller as the binary does", func(t *testing.T) {
		require.Len(t, library.Controllers, 1)
		assert.Equal(t, widget.SetUp, library.Controllers[0].SetUp)
		assert.Equal(t, widget.Reconcilers, library.Controllers[0].Reconcilers)
		assert.Equal(t, binary.Unlinked, library.Unlinked)
	})
	t.Run("watches", func(t *testing.T) {
		assert.Equal(t, []string{
			"for Widget.apps.example.com typed Or(GenerationChanged, LabelChanged)",
			"owns Service metadata",
			"channel",
		}, lines(widget.Watches, func(w opmap.Watch) []any { return []any{w.Role, w.Kind, w.Form, w.Predicate} }))
	})
	t.Run("requests", func(t *testing.T) {
		assert.Equal(t, []string{
			"Secret typed [get] live false",
			"Service typed [get] cached false",
			"Widget.apps.example.com typed [get list] cached true",
		}, accesses(widget.Reads))
		assert.Equal(t, []string{
			"Service typed [create patch] true",
			"Widget.apps.example.com typed [update status] true",
		}, accesses(widget.Writes))
	})
	t.Run("requeues", func(t *testing.T) {
		assert.Equal(t, []string{"rate-limited", "after a computed delay", "after 1m30s", "after 2h"},
			lines(widget.Requeues, func(r opmap.Requeue) []any { return []any{r.How} }))
	})
	t.Run("blind spots", func(t *testing.T) {
		assert.Empty(t, widget.Unresolved)
		assert.Equal(t, []string{
			"a predicate", "the kind of a watch", "code that may add more watches",
			"a call of a function value", "the kind in a call of Delete",
		}, lines(open.Unresolved, func(u opmap.Unresolved) []any { return []any{u.What} }))
	})
}
