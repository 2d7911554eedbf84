// Package nilfield reports an optional field that is used without a test for nil.
//
// # Fault
//
// A pointer in a spec or a status is nil when the field is left out, and following it panics. One
// such object then fails every reconcile, or every admission, or ends the process if it reaches an
// event handler. Test the field first, or give it a default in the CRD.
//
// The check reports a pointer of an object's spec or status that is followed with no test since the
// object was read, if the program tests the same field elsewhere.
// In a webhook, an event handler, a map function or an indexer it reports any such pointer.
//
// # Wrong
//
//	widget.Status.Phase = "Unclaimed"
//	if widget.Spec.Owner != nil {
//		widget.Status.Phase = "Claimed"
//	}
//	widget.Status.Message = widget.Spec.Owner.Name
//
// # Right
//
//	widget.Status.Phase = "Unclaimed"
//	if widget.Spec.Owner != nil {
//		widget.Status.Phase = "Claimed"
//		widget.Status.Message = widget.Spec.Owner.Name
//	}
//
// # Limits
//
// The check is quiet when a test, in a caller or a helper, keeps nil from the use. It is also quiet
// under a test of another field of the object, since validation may tie the two, unless the CRD is
// at hand and has no rule about the pointer.
//
// It is quiet about a field that the API server, the CRD or the program gives a default, or that
// the program rejects when it is nil; about the members of a union, which the program somewhere
// tries one after another; about methods that accept nil; and about objects that the program builds
// with the field set. In a webhook or a handler only the default of a webhook counts. Where a
// webhook panics on the field, only that is reported, since it keeps such objects out.
package nilfield
