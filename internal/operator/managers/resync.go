package managers

import (
	"slices"
	"time"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// maxShortResync is the longest SyncPeriod that stands in for a requeue.
const maxShortResync = 5 * time.Minute

// ResyncsSoon reports whether the informer for a kind has a short SyncPeriod: its own, or else the cache's.
func (mgr *Manager) ResyncsSoon(kind kinds.Kind) bool {
	m := mgr.m
	var pointers, periods []flow.Value
	entries, _ := mgr.entriesFor(kind)
	for _, entry := range entries {
		pointers = append(pointers, entry.Select(flow.Field(library.SyncPeriod)))
	}
	if !m.IsSet(pointers...) {
		ofCache := mgr.Setting("Cache", library.CacheOption(library.SyncPeriod))
		pointers = slices.Concat(mgr.Setting(library.SyncPeriod, nil), ofCache)
	}
	for _, pointer := range pointers {
		periods = append(periods, m.durationsAt(pointer)...)
	}
	return slices.ContainsFunc(m.OriginsOfAll(periods), func(period flow.Origin) bool {
		return period.Op() == summary.Const && period.Instr().Int > 0 && period.Instr().Int <= int64(maxShortResync)
	})
}

// durationsAt lists what a pointer to a duration may lead to. A flag is taken at its default.
func (m *Model) durationsAt(pointer flow.Value) []flow.Value {
	durations := []flow.Value{pointer.Select(flow.Deref)}
	targets := m.Origins(pointer)
	if len(targets) == 0 {
		return nil
	}
	m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
		target, isFlag := library.DurationFlag(in)
		if !isFlag {
			return
		}
		flag := m.Root(f).At(index)
		address := flag
		if target >= 0 {
			address = flag.Arg(target)
		}
		if slices.ContainsFunc(targets, func(origin flow.Origin) bool { return isSameVariable(origin.Ref, address) }) {
			durations = append(durations, flag.Arg(len(flag.Args())-2).Whole())
		}
	})
	return durations
}

// isSameVariable reports whether two addresses are of one local variable, global or field.
func isSameVariable(a, b flow.Ref) bool {
	x, y := a.Instr(), b.Instr()
	isNamed := x.Op == summary.Global || x.Op == summary.FieldAddr
	isSameName := x.Op == y.Op && x.Name == y.Name && x.Owner == y.Owner
	return a.Site() == b.Site() || isNamed && isSameName
}
