// Package notfoundrequeue reports a fault.
//
// # Fault
//
// Text.
//
// # Wrong
//
//	code()
//
// # Right
//
//	code()
//
// # Limits
//
// Text.
package notfoundrequeue
