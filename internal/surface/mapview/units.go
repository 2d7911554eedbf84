package mapview

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/surface/opmap"
)

// withoutRepeats strips the libraries of what another unit shows: a unit includes its imports.
func withoutRepeats(units []opmap.Unit) []opmap.Unit {
	type claim struct {
		unit       int
		controller opmap.Controller
	}
	var claims []claim
	result, shownUnresolved := slices.Clone(units), map[opmap.Unresolved]bool{}
	var shown []opmap.Controller
	for i, unit := range units {
		if unit.Binary {
			shown = append(shown, unit.Controllers...)
			for _, u := range unit.Unresolved {
				shownUnresolved[u] = true
			}
			continue
		}
		result[i].Controllers, result[i].Unresolved = nil, nil
		for _, c := range unit.Controllers {
			claims = append(claims, claim{i, c})
		}
	}
	// The unit that knows a controller best shows it, and of equals the package that sets it up.
	rank := func(c claim) int {
		if c.controller.SetUp.Pkg == units[c.unit].Package {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(len(b.controller.Reconcilers)-len(a.controller.Reconcilers),
			len(b.controller.Watches)-len(a.controller.Watches), rank(a)-rank(b))
	})
	owners := slices.Repeat([]int{-1}, len(shown))
	for _, c := range claims {
		i := slices.IndexFunc(shown, func(s opmap.Controller) bool { return covers(s, c.controller) })
		if i < 0 || owners[i] == c.unit {
			shown, owners = append(shown, c.controller), append(owners, c.unit)
			result[c.unit].Controllers = append(result[c.unit].Controllers, c.controller)
		}
	}
	for i, unit := range units {
		// If others show all of a library's controllers, their view of its blind spots is the better one.
		if unit.Binary || len(unit.Controllers) > 0 && len(result[i].Controllers) == 0 {
			continue
		}
		slices.SortStableFunc(result[i].Controllers, func(a, b opmap.Controller) int { return a.SetUp.Compare(b.SetUp) })
		for _, u := range unit.Unresolved {
			if !shownUnresolved[u] {
				shownUnresolved[u] = true
				result[i].Unresolved = append(result[i].Unresolved, u)
			}
		}
	}
	return result
}

// covers allows for a library that sees fewer reconcilers, because its caller passes them in.
func covers(shown, c opmap.Controller) bool {
	return shown.SetUp == c.SetUp && !slices.ContainsFunc(c.Reconcilers, func(r opmap.Reconciler) bool {
		return !slices.Contains(shown.Reconcilers, r)
	})
}

// countReconcilers counts a controller whose reconciler is not known as one reconciler that is not linked.
func countReconcilers(units, shown []opmap.Unit) (unlinked []opmap.Reconciler, linked, total int) {
	isFed, unread := map[string]bool{}, 0
	for _, unit := range units {
		for _, c := range unit.Controllers {
			for _, r := range c.Reconcilers {
				isFed[r.Name] = isFed[r.Name] || len(c.Watches)+len(c.Timers) > 0
			}
		}
	}
	for _, unit := range shown {
		for _, c := range unit.Controllers {
			if len(c.Reconcilers) == 0 {
				unread++
			}
		}
	}
	for _, unit := range units {
		for _, r := range unit.Unlinked {
			if _, seen := isFed[r.Name]; !seen {
				isFed[r.Name] = false
				unlinked = append(unlinked, r)
			}
		}
	}
	for _, fed := range isFed {
		if fed {
			linked++
		}
	}
	slices.SortFunc(unlinked, func(a, b opmap.Reconciler) int { return cmp.Compare(a.Name, b.Name) })
	return unlinked, linked, len(isFed) + unread
}
