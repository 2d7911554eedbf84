package suggest

import (
	"fmt"
	"strings"
)

// Unknown is the error for a name that is not among the known ones. what is a noun, such as "check".
func Unknown(what, name string, known []string) error {
	if closest, ok := Closest(name, known); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, closest)
	}
	return fmt.Errorf("unknown %s %.64q; choose from %s", what, name, strings.Join(known, ", "))
}
