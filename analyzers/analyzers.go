// Package analyzers lists opvet's checks.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet/analyzers/cachemutation"
	"github.com/opvet/opvet/analyzers/deadwatch"
	"github.com/opvet/opvet/analyzers/deletingfinalizer"
	"github.com/opvet/opvet/analyzers/droppedrequeue"
	"github.com/opvet/opvet/analyzers/duplicatecreate"
	"github.com/opvet/opvet/analyzers/earlyread"
	"github.com/opvet/opvet/analyzers/emptypatch"
	"github.com/opvet/opvet/analyzers/generationpredicate"
	"github.com/opvet/opvet/analyzers/hiddeninformer"
	"github.com/opvet/opvet/analyzers/invalidowner"
	"github.com/opvet/opvet/analyzers/leakyfinalizer"
	"github.com/opvet/opvet/analyzers/lostwrite"
	"github.com/opvet/opvet/analyzers/maporder"
	"github.com/opvet/opvet/analyzers/maskedconflict"
	"github.com/opvet/opvet/analyzers/missingindex"
	"github.com/opvet/opvet/analyzers/missingrbac"
	"github.com/opvet/opvet/analyzers/missingscheme"
	"github.com/opvet/opvet/analyzers/mutatefn"
	"github.com/opvet/opvet/analyzers/neverequal"
	"github.com/opvet/opvet/analyzers/nilfield"
	"github.com/opvet/opvet/analyzers/nilmap"
	"github.com/opvet/opvet/analyzers/notfoundrequeue"
	"github.com/opvet/opvet/analyzers/optionalkind"
	"github.com/opvet/opvet/analyzers/partialdiscovery"
	"github.com/opvet/opvet/analyzers/retryreuse"
	"github.com/opvet/opvet/analyzers/stalediscovery"
	"github.com/opvet/opvet/analyzers/statusloop"
	"github.com/opvet/opvet/analyzers/statuspredicate"
	"github.com/opvet/opvet/analyzers/stuckfinalizer"
	"github.com/opvet/opvet/analyzers/tombstone"
	"github.com/opvet/opvet/analyzers/unboundedwait"
	"github.com/opvet/opvet/analyzers/unlockedpatch"
	"github.com/opvet/opvet/analyzers/watchonly"
	"github.com/opvet/opvet/internal/check"
)

var all = []struct {
	check    *check.Check
	analyzer *analysis.Analyzer
}{
	{retryreuse.Check, retryreuse.Analyzer},
	{notfoundrequeue.Check, notfoundrequeue.Analyzer},
	{statuspredicate.Check, statuspredicate.Analyzer},
	{optionalkind.Check, optionalkind.Analyzer},
	{stalediscovery.Check, stalediscovery.Analyzer},
	{partialdiscovery.Check, partialdiscovery.Analyzer},
	{unboundedwait.Check, unboundedwait.Analyzer},
	{watchonly.Check, watchonly.Analyzer},
	{lostwrite.Check, lostwrite.Analyzer},
	{emptypatch.Check, emptypatch.Analyzer},
	{mutatefn.Check, mutatefn.Analyzer},
	{cachemutation.Check, cachemutation.Analyzer},
	{maskedconflict.Check, maskedconflict.Analyzer},
	{generationpredicate.Check, generationpredicate.Analyzer},
	{droppedrequeue.Check, droppedrequeue.Analyzer},
	{deadwatch.Check, deadwatch.Analyzer},
	{statusloop.Check, statusloop.Analyzer},
	{tombstone.Check, tombstone.Analyzer},
	{earlyread.Check, earlyread.Analyzer},
	{missingindex.Check, missingindex.Analyzer},
	{missingscheme.Check, missingscheme.Analyzer},
	{missingrbac.Check, missingrbac.Analyzer},
	{hiddeninformer.Check, hiddeninformer.Analyzer},
	{deletingfinalizer.Check, deletingfinalizer.Analyzer},
	{stuckfinalizer.Check, stuckfinalizer.Analyzer},
	{leakyfinalizer.Check, leakyfinalizer.Analyzer},
	{invalidowner.Check, invalidowner.Analyzer},
	{duplicatecreate.Check, duplicatecreate.Analyzer},
	{maporder.Check, maporder.Analyzer},
	{neverequal.Check, neverequal.Analyzer},
	{nilmap.Check, nilmap.Analyzer},
	{nilfield.Check, nilfield.Analyzer},
	{unlockedpatch.Check, unlockedpatch.Analyzer},
}

// All returns every check as an analyzer, the opt-in ones too.
func All() []*analysis.Analyzer {
	list := make([]*analysis.Analyzer, len(all))
	for i, entry := range all {
		list[i] = entry.analyzer
	}
	return list
}

// Checks returns every check, in the order of the manual.
func Checks() []*check.Check {
	list := make([]*check.Check, len(all))
	for i, entry := range all {
		list[i] = entry.check
	}
	return list
}
