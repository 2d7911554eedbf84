package library

// Reasons that errors are tested for.
const (
	NotFound      = "NotFound"
	Conflict      = "Conflict"
	AlreadyExists = "AlreadyExists"
	Forbidden     = "Forbidden"
	NoMatch       = "NoMatch"
	GroupsFailed  = "GroupsFailed"
	NotStarted    = "NotStarted"
	// Unavailable is a server's failure that says nothing about the object.
	Unavailable = "Unavailable"
	// OtherReason stands for all the rest, such as a timeout.
	OtherReason = "Other"
)

// StatusReason returns the reason that a metav1.StatusReason, such as a ReasonOf call returns, stands for.
// It is "" for the empty one, which a nil error has too.
func StatusReason(text string) string {
	switch text {
	case "", NotFound, Conflict, AlreadyExists, Forbidden:
		return text
	case "ServiceUnavailable":
		return Unavailable
	}
	return OtherReason
}
