// Package maporder reports an object that takes the order of a list from a map.
//
// # Fault
//
// Go walks a map in another order each time, and a List from the cache is such a walk. A slice, a
// text or a hash that is built in that order differs from one reconcile to the next. In a pod
// template that restarts the Pods. Anywhere else it is a needless write, which wakes whoever
// watches the object. Sort the keys, or the result.
//
// The check reports a loop over a map, the keys or values of one, and a cached List, whose order
// reaches an object of a kind that the controller updates or patches.
//
// # Wrong
//
//	var labels []string
//	for key, value := range widget.Labels {
//		labels = append(labels, key+"="+value)
//	}
//	widget.Status.Message = strings.Join(labels, ",")
//
// # Right
//
//	var labels []string
//	for _, key := range slices.Sorted(maps.Keys(widget.Labels)) {
//		labels = append(labels, key+"="+widget.Labels[key])
//	}
//	widget.Status.Message = strings.Join(labels, ",")
//
// # Limits
//
// The check is quiet when the result is sorted anywhere on its way, also by a helper; when the loop
// only fills a map, counts or picks one key; when the order is only logged; and when it is only
// ever sent in a Create, or ends in the spec of a Pod or a Job.
//
// It is also quiet where the order settles: the function goes through the stored list too, and adds
// what is missing; a flag lets the code run once; or a status is written under a test of the
// status.
//
// A write that waits for a change counts only if a comparison sees the order.
//
// opvet does not know how many entries a map or a List has, and one that never has two is harmless.
// That is why the check is off by default, and why an order that ends in a label or in the
// finalizers is not reported. A finding about a status is a note.
package maporder
