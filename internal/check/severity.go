package check

import (
	"slices"

	"github.com/opvet/opvet/internal/support/suggest"
)

// Severity is how much harm a fault does.
type Severity uint8

// The severities, from the least.
const (
	// Note is for code that does not do what it says, although the controller recovers.
	Note Severity = iota + 1
	// Warning is for harm that needs a fault or a race.
	Warning
	// Error is for an object that is stuck, a write that is lost or refused, or a process that dies.
	Error
)

var severityNames = []string{"", "note", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name. No name is the zero value.
func (s *Severity) UnmarshalText(name []byte) error {
	i := slices.Index(severityNames, string(name))
	if i < 0 {
		return suggest.Unknown("severity", string(name), severityNames[Note:])
	}
	*s = Severity(i)
	return nil
}
