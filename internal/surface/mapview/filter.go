package mapview

import (
	"errors"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/support/suggest"
)

// Only narrows the map to the controllers that go by a name, and to the informers of their kinds.
// What their binaries tell of them, and whom they wake, stays.
func (m *Map) Only(name string) error {
	var known []string
	narrow := func(units []Unit) []Unit {
		kept := []Unit{}
		for _, u := range units {
			for _, c := range u.Controllers {
				known = append(known, c.Name)
			}
			u.Controllers = slices.DeleteFunc(slices.Clone(u.Controllers), func(c Controller) bool { return !c.goesBy(name) })
			u.Informers = slices.DeleteFunc(slices.Clone(u.Informers), func(i Informer) bool {
				return !slices.ContainsFunc(u.Controllers, func(c Controller) bool { return c.use(i.Kind).isAny() })
			})
			if u.Entries = []Entry{}; len(u.Controllers) > 0 {
				kept = append(kept, u)
			}
		}
		return kept
	}
	binaries, libraries := narrow(m.Binaries), narrow(m.Libraries)
	switch {
	case len(known) == 0:
		return errors.New("-controller: no controllers were recognised")
	case len(binaries)+len(libraries) == 0:
		slices.Sort(known)
		return suggest.Unknown("controller", name, slices.Compact(known))
	}
	m.Binaries, m.Libraries, m.Unlinked, m.narrowed = binaries, libraries, []Reconciler{}, true
	return nil
}

// goesBy takes the name in the map, the kind that is reconciled, or a reconciler with or without its package.
func (c Controller) goesBy(name string) bool {
	names := []string{c.Name, c.primaryKind()}
	for _, r := range c.Reconcilers {
		_, inPackage, _ := strings.Cut(r.shortName(), ".")
		names = append(names, r.Name, r.shortName(), inPackage, withoutGroup(inPackage))
	}
	return slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}
