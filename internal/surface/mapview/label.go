package mapview

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func (r Reconciler) shortName() string { return path.Base(r.Name) }

// primaryKind is the kind that is reconciled, without its group, or "".
func (c Controller) primaryKind() string {
	for _, w := range c.Watches {
		if w.Role == "for" || w.primary {
			return withoutGroup(w.Kind)
		}
	}
	return ""
}

func withoutGroup(kind string) string {
	name, _, _ := strings.Cut(kind, ".")
	return name
}

// unwatched is the remark on a read that no watch is known to cover, else "".
func (c Controller) unwatched(read Access) string {
	isUnknown := func(w Watch) bool { return w.Kind == "" && w.Role != channelRole }
	switch {
	case read.Watched || read.Kind == "":
		return ""
	case len(c.Watches) == 0 || slices.ContainsFunc(c.Watches, isUnknown):
		return "no known watch"
	}
	return "not watched"
}

const channelRole = "channel"

func (w Watch) kindLabel() string {
	if w.Role == channelRole && w.Kind == "" {
		return "(events)"
	}
	return kindLabel(w.Kind, w.Form)
}

func kindLabel(kind, form string) string {
	kind = cmp.Or(kind, "(unknown kind)")
	if form != "" && form != "typed" {
		kind += " (" + form + ")"
	}
	return kind
}

func (a Access) clientLabel() string {
	if a.Client == "unknown" {
		return "unknown client"
	}
	return a.Client
}

func joinKnown(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}
