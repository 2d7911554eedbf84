package mapview

import (
	"slices"
	"strings"
)

// Wake says that a controller's writes of a kind can start runs of a controller, which may be itself.
type Wake struct {
	Controller string   `json:"controller"`
	Kind       string   `json:"kind"`
	Verbs      []string `json:"verbs"`
	// Role and Predicate are those of the watch, and may still keep an event out.
	Role      string `json:"role"`
	Predicate string `json:"predicate"`

	write Access
}

// eventless are the subresources whose requests change no object.
var eventless = []string{"attach", "exec", "portforward", "proxy", "token"}

// wokenBy lists the watches of the unit that hear of the writes.
func (u Unit) wokenBy(writes []Access) []Wake {
	wakes := []Wake{}
	for _, write := range writes {
		for _, c := range u.Controllers {
			for _, w := range c.Watches {
				if w.Kind == "" || w.Kind != write.Kind {
					continue
				}
				verbs := slices.DeleteFunc(slices.Clone(write.Verbs), func(verb string) bool {
					_, subresource, _ := strings.Cut(verb, " ")
					return w.ignoresStatus && subresource == "status" || slices.Contains(eventless, subresource)
				})
				isListed := slices.ContainsFunc(wakes, func(other Wake) bool {
					sameWatch := other.Controller == c.Name && other.Role == w.Role && other.Predicate == w.Predicate
					return sameWatch && other.Kind == w.Kind && slices.Equal(other.Verbs, verbs)
				})
				if len(verbs) > 0 && !isListed {
					wakes = append(wakes, Wake{c.Name, w.Kind, verbs, w.Role, w.Predicate, write})
				}
			}
		}
	}
	return wakes
}

// condition is what else must hold for the write to start a run.
func (w Wake) condition() string {
	var conditions []string
	if w.Role == "owns" {
		conditions = append(conditions, "owned")
	}
	if text := joinKnown(" and ", append(conditions, w.Predicate)...); text != "" {
		return "if " + text
	}
	return ""
}
