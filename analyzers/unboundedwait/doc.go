// Package unboundedwait reports a wait inside Reconcile that has no deadline.
//
// # Fault
//
// Reconcile's context has no deadline unless the controller sets ReconciliationTimeout, and a
// controller has one worker by default. A wait for something that never happens keeps that worker
// for good: no other object is reconciled, and no error is logged. Give the wait a deadline, or
// return RequeueAfter and look again in a later pass.
//
// The check reports a poll, a sleep loop or a wait for a cache to sync that Reconcile reaches with
// neither a deadline nor a bound on attempts.
//
// # Wrong
//
//	err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, available)
//	if err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Right
//
//	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, 2*time.Second, true, available)
//	if err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Limits
//
// Any deadline will do, however long, whether it comes from a caller's context, from
// ReconciliationTimeout or from a loop that checks the clock. A timeout that each round of a loop
// makes anew is none. Waits in their own goroutine or outside Reconcile are not reported.
//
// Under go vet and golangci-lint, or when main is not among the packages, a ReconciliationTimeout
// for the whole manager is seen only if it is set in the package that sets the controller up, or in
// one that it imports. Set it on the controller, or suppress the finding.
//
// Other ways to block are not looked for: a lock, a network call without a timeout, a loop that never
// pauses, or a retry library's policy that never gives up.
//
// A poll that goes on only after a conflict is a retry, and is not reported.
package unboundedwait
