package directive

import "fmt"

// Set matches findings to the directives of one package, and remembers which were needed.
// It is not safe for concurrent use.
type Set struct {
	directives []Directive
	used       map[use]bool
}

type use struct {
	directive int
	check     string
}

// NewSet returns a set in which no directive has been used yet.
func NewSet(directives []Directive) *Set {
	return &Set{directives: directives, used: map[use]bool{}}
}

// Suppress reports whether a finding is silenced, and marks every directive that does so as used.
// file is a base name.
func (s *Set) Suppress(check, file string, line int) bool {
	suppressed := false
	for i, d := range s.directives {
		if d.Suppresses(check, file, line) {
			s.used[use{i, check}] = true
			suppressed = true
		}
	}
	return suppressed
}

// Unused returns a problem for each check that an //opvet:ignore names but never silenced. Call it
// after Suppress has seen every finding. ran tells whether a check had the chance to report; it is
// false for unknown names. Incomplete directives are left to Malformed, and //nolint to nolintlint.
func (s *Set) Unused(ran func(check string) bool) []Problem {
	var problems []Problem
	for i, d := range s.directives {
		if !d.complete() {
			continue
		}
		for _, check := range d.Checks {
			if ran(check) && !s.used[use{i, check}] {
				message := fmt.Sprintf("//opvet:ignore %s suppresses nothing; remove it", check)
				problems = append(problems, Problem{Directive: d, Message: message, Subject: "unused " + check})
			}
		}
	}
	return problems
}
