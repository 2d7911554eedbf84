package check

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

func (s Severity) String() string { return [...]string{"", "note", "warning", "error"}[s] }
