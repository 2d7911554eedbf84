// Package nilmap reports a write to a map that an object may not have.
//
// # Fault
//
// An empty map is not stored, so the labels, annotations or data of an object that was read are nil
// when they have no entries. So are those that a literal leaves out. Reading a nil map is safe, but
// a write panics. Make the map first, or use metav1.SetMetaDataLabel and SetMetaDataAnnotation.
//
// The check reports a write to a map of an object that was read, built without that map, or given
// to a webhook, if nothing has made the map since and the write can be reached while it is nil. The
// map may have been copied or cloned into another object, and the object kept in a struct or passed
// to a callback.
//
// # Wrong
//
//	widget.Annotations["proofs.example.com/seen"] = "true"
//
// # Right
//
//	if widget.Annotations == nil {
//		widget.Annotations = map[string]string{}
//	}
//	widget.Annotations["proofs.example.com/seen"] = "true"
//
// # Limits
//
// The check is quiet when an entry was seen in the map, about the labels and data of listed objects, which
// may have been selected by one, and about maps that Kubernetes keeps from being empty, such as the
// labels of a Deployment's pod template.
//
// If the program builds objects of a kind with the map, as it does Pods from a template, those that
// it reads are taken to be its own and to have it, unless a spec names them or the reading function
// itself tests the map somewhere. A kind that the program reconciles but never creates is the user's.
// A function that works with one entry is taken to be given objects
// that have it.
//
// It is also quiet once the object has been handed to code that opvet does not read, and where it
// cannot tell how the code came by the object.
package nilmap
