package mapview

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
	"github.com/opvet/opvet/internal/surface/report"
)

// Stable is New without what changes when code is only moved: positions, the order of the source, and repeats.
func Stable(units []opmap.Unit) *Map {
	m := arrange(units, func(summary.Pos) *report.Location { return nil })
	m.stable = true
	for _, list := range [][]Unit{m.Binaries, m.Libraries} {
		for i := range list {
			u := &list[i]
			for j := range u.Controllers {
				c := &u.Controllers[j]
				c.Watches, c.Timers, c.Requeues = inOrder(c.Watches), inOrder(c.Timers), inOrder(c.Requeues)
				c.Wakes, c.Unresolved = inOrder(c.Wakes), inOrder(c.Unresolved)
			}
			slices.SortStableFunc(u.Controllers, func(a, b Controller) int { return cmp.Compare(a.Name, b.Name) })
			for j := range u.Informers {
				u.Informers[j].Cause = "" // whichever use comes first
			}
			u.Entries, u.Informers, u.Unresolved = inOrder(u.Entries), inOrder(u.Informers), inOrder(u.Unresolved)
		}
	}
	return m
}

// inOrder sorts items by their fields, and drops repeats.
func inOrder[T any](items []T) []T {
	compare := func(a, b T) int { return cmp.Compare(fmt.Sprintf("%#v", a), fmt.Sprintf("%#v", b)) }
	slices.SortFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}
