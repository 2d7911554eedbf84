// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate nearest to name, ignoring case, if any is near enough to be a
// likely typing error. Of equally near candidates it returns the first.
func Closest(name string, candidates []string) (string, bool) {
	closest, least := "", -1
	for _, candidate := range candidates {
		tolerance := max(2, len(candidate)/3)
		if len(name) > len(candidate)+tolerance {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance <= tolerance && (least < 0 || distance < least) {
			closest, least = candidate, distance
		}
	}
	return closest, least >= 0
}
