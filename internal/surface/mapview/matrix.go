package mapview

import (
	"cmp"
	"slices"
	"strings"
)

// use is what one controller does with one kind.
type use struct {
	Kind                   string
	Watched, Read, Written bool
	// Unwatched is set for a read that no watch covers.
	Unwatched bool
}

func (u use) isAny() bool { return u.Watched || u.Read || u.Written }

// Words says what the marks of a cell show.
func (u use) Words() string {
	var words []string
	for _, part := range []struct {
		holds bool
		word  string
	}{{u.Watched, "watched"}, {u.Read, "read"}, {u.Written, "written"}, {u.Unwatched, "not watched"}} {
		if part.holds {
			words = append(words, part.word)
		}
	}
	return strings.Join(words, ", ")
}

func (c Controller) use(kind string) use {
	isOfKind := func(a Access) bool { return a.Kind == kind }
	u := use{Kind: kind, Read: slices.ContainsFunc(c.Reads, isOfKind), Written: slices.ContainsFunc(c.Writes, isOfKind)}
	u.Watched = slices.ContainsFunc(c.Watches, func(w Watch) bool { return w.Kind == kind && w.Role != channelRole })
	u.Unwatched = slices.ContainsFunc(c.Reads, func(a Access) bool { return isOfKind(a) && c.unwatched(a) != "" })
	return u
}

// matrix has a row for each controller and a column for each kind, the most used first.
type matrix struct {
	Columns []column
	Rows    []matrixRow
	// Folded is set when the kinds that one controller alone uses stand at the end of its row.
	Folded bool
}

type column struct{ Kind, Heading string }

type matrixRow struct {
	Name, Link string
	Cells, Own []use
}

// mostColumns fit beside the names on a laptop's screen.
const mostColumns = 24

func newMatrix(controllers []Controller, link func(name string) string) matrix {
	var kinds []string
	for _, c := range controllers {
		kinds = slices.Concat(kinds, each(c.Watches, func(w Watch) string { return w.Kind }),
			each(slices.Concat(c.Reads, c.Writes), func(a Access) string { return a.Kind }))
	}
	slices.Sort(kinds)
	kinds = slices.Compact(kinds)
	users := map[string]int{}
	for _, kind := range kinds {
		for _, c := range controllers {
			if c.use(kind).isAny() {
				users[kind]++
			}
		}
	}
	kinds = slices.DeleteFunc(kinds, func(kind string) bool { return users[kind] == 0 })
	slices.SortStableFunc(kinds, func(a, b string) int { return users[b] - users[a] })

	shared := slices.IndexFunc(kinds, func(kind string) bool { return users[kind] == 1 })
	if shared < 0 || len(kinds) <= mostColumns {
		shared = len(kinds)
	}
	m := matrix{Folded: shared < len(kinds)}
	m.Columns = each(kinds[:shared], func(kind string) column { return column{kind, heading(kind, kinds)} })
	for _, c := range controllers {
		own := slices.DeleteFunc(each(kinds[shared:], c.use), func(u use) bool { return !u.isAny() })
		for i := range own {
			own[i].Kind = heading(own[i].Kind, kinds)
		}
		m.Rows = append(m.Rows, matrixRow{c.Name, link(c.Name), each(kinds[:shared], c.use), own})
	}
	return m
}

// heading leaves out a kind's group, unless another kind has the same name.
func heading(kind string, all []string) string {
	isNamesake := func(other string) bool { return other != kind && withoutGroup(other) == withoutGroup(kind) }
	if slices.ContainsFunc(all, isNamesake) {
		return kind
	}
	return cmp.Or(withoutGroup(kind), "(unknown kind)")
}
