package checkdoc

import (
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/directive"
)

// Directive documents the findings about //opvet:ignore comments, which come from no check.
var Directive = &check.Check{Name: directive.Check, Severity: check.Note, Doc: `
// Package directive reports an //opvet:ignore comment that is malformed or suppresses nothing.
//
// # Fault
//
// A directive that names no known check, or gives no reason, suppresses nothing. One that has
// outlived its finding would hide the next.
//
// # Wrong
//
//	//opvet:ignore notfoundrequeue
//
// # Right
//
//	//opvet:ignore notfoundrequeue the installer creates this Secret before the operator starts
//
// # Limits
//
// Only the standalone command reports a directive that suppresses nothing, and only if the check
// ran on every package that could have led to a finding there.
package directive
`}
