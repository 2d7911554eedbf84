// Package adapter presents checks as go/analysis analyzers.
package adapter

import (
	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet/internal/check"
)

// Analyzer wraps a check.
func Analyzer(c *check.Check) *analysis.Analyzer { return &analysis.Analyzer{Name: c.Name} }
