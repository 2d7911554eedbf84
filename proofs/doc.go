// Package proofs shows each of opvet's checks to be right about a real API server.
//
// For every check, <check>/wrong holds a small controller with the fault and <check>/right the same
// controller with the remedy. <check>_test.go lints both and runs both. The harness_*_test.go files
// hold what the proofs share. Run them with "make prove"; see docs/proofs.md.
package proofs

// opvet passes over a package that has no controller and that only tests import.
import (
	_ "github.com/opvet/opvet/proofs/tombstone/right"
	_ "github.com/opvet/opvet/proofs/tombstone/wrong"
)
