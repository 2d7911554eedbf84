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
// Writes and live reads work before Start. Unstructured objects and the kinds in DisableFor are read
// live, even through the manager's client. A custom cache that only a flag turns on changes nothing,
// since the binary also runs without it.
//
// Not reported are: a read in a runnable, in a goroutine, or in a method that is only handed to a
// library, all of which may run after the start; a read that is retried on ErrCacheNotStarted; a Get
// that only asks whether an object exists, in a function that returns and requests the same whatever
// the answer; a read through a client whose origin cannot be traced.
package earlyread
