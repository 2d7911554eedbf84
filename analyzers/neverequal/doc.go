// Package neverequal reports a comparison that takes equal states for different ones.
//
// # Fault
//
// A controller compares what is stored with what it wants, to write only if they differ. If the two
// can never be equal, it writes in every reconcile, along with whatever it does for a change, such
// as an event or a restart.
//
// The check reports:
//
//   - a deep comparison of a value with a pointer to one, or with a value of another type;
//   - == or != on the pointer fields of two objects, where that decides a write or another call that
//     may fail;
//   - a spec that is built in code against the stored one, which has the server's defaults, where
//     that decides a write;
//   - reflect.DeepEqual of stored quantities with computed ones, or with those of a custom resource,
//     where that decides a write.
//
// # Wrong
//
//	status := ptr.To(widget.Status)
//	status.Phase = "Ready"
//	if reflect.DeepEqual(widget.Status, status) {
//		return ctrl.Result{}, nil
//	}
//
// # Right
//
//	status := ptr.To(widget.Status)
//	status.Phase = "Ready"
//	if reflect.DeepEqual(widget.Status, *status) {
//		return ctrl.Result{}, nil
//	}
//
// # Limits
//
// The check is quiet when an operand is an interface, when the pointers' values are compared too,
// with DeepDerivative, after a dry run, and when the wanted object began as a copy of the stored
// one.
//
// Of the server's defaults, opvet knows those of workloads, pod templates, containers, probes, volumes
// and Services.
package neverequal
