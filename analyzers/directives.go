package analyzers

import (
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
)

// Directives reports malformed //opvet:ignore comments, and packages that could not be analysed.
// Run it beside the checks in a driver of your own.
var Directives = adapter.Directives(check.Names(Checks()))
