// Package engine runs checks on a unit: one package together with its first-party imports.
package engine

import (
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/opmap"
	"github.com/opvet/opvet/internal/summary"
)

// Unit is safe for concurrent use. Its answers depend only on the summaries and the settings.
type Unit struct{}

// NewUnit is cheap: the model is built when first asked for. lookup returns the summary of a
// first-party package that root imports, directly or not, or nil if there is none.
func NewUnit(root *summary.Package, lookup func(path string) *summary.Package) *Unit { return &Unit{} }

// Run returns the check's findings in a stable order, before suppression. They may lie in any of the
// unit's packages, and another unit may find the same ones.
func (u *Unit) Run(c *check.Check, settings check.Settings) ([]check.Finding, error) { return nil, nil }

// RunOwn is Run without the findings that the units of imported packages report themselves.
// It is for drivers that cannot remove duplicates across packages.
func (u *Unit) RunOwn(c *check.Check, settings check.Settings) ([]check.Finding, error) {
	return nil, nil
}

// Controllers identifies the unit's controllers; the same controller has the same id in every unit.
func (u *Unit) Controllers() ([]string, error) { return nil, nil }

// Map describes what opvet understood of the unit.
func (u *Unit) Map() (opmap.Unit, error) { return opmap.Unit{}, nil }
