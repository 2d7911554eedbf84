// Package earlyread reports a read through the manager's cache before the manager has started.
//
// # Fault
//
// The client from mgr.GetClient reads from a cache that mgr.Start starts. Until then, a Get or List
// returns ErrCacheNotStarted whether or not the object exists, so the operator either exits at each
// start or goes on without the data. Use mgr.GetAPIReader during set-up, or move the read into a
// runnable.
//
// # Wrong
//
//	if err := mgr.GetClient().Get(ctx, key, &settings); err != nil {
//		return nil, fmt.Errorf("reading settings: %w", err)
//	}
//
// # Right
//
//	if err := mgr.GetAPIReader().Get(ctx, key, &settings); err != nil {
//		return nil, fmt.Errorf("reading settings: %w", err)
//	}
//
// # Limits
//
// Writes and live reads work before Start. Unstructured objects and the kinds in DisableFor are
// read live, even through the manager's client. Reads in runnables, and reads that are retried on
// ErrCacheNotStarted, are not reported. Nor is a Get that only asks whether an object exists, in a
// function that returns and requests the same whatever the answer.
//
// A read in a goroutine is not reported, since it may run after the start. Neither is one through a
// client whose origin cannot be traced, or of a manager that third-party code starts.
package earlyread
