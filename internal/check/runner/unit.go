// Package runner runs checks on a unit: one package together with its first-party imports.
package runner

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Unit is safe for concurrent use. Its answers depend only on the summaries and the settings.
type Unit struct {
	// ModuleFiles, if set before the first question, are the files of the root package's module.
	ModuleFiles fs.FS

	root   *summary.Package
	lookup func(path string) *summary.Package

	mutex      sync.Mutex
	model      *operator.Operator
	imports    map[string]*Unit
	unresolved []check.Unresolved
}

// NewUnit is cheap: the model is built when first asked for. lookup returns the summary of a
// first-party package that root imports, directly or not, or nil if there is none.
func NewUnit(root *summary.Package, lookup func(path string) *summary.Package) *Unit {
	return &Unit{root: root, lookup: lookup, imports: map[string]*Unit{}}
}

// Ask puts a question to the model. After a panic the model may be half built, so it is dropped.
func (u *Unit) Ask(ask func(*operator.Operator)) (err error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			u.model, err = nil, fmt.Errorf("internal error: %v", cause)
		}
	}()
	if u.model == nil {
		linked := program.New(u.root, u.lookup)
		linked.ModuleFiles = u.ModuleFiles
		u.model = operator.New(linked)
	}
	ask(u.model)
	return nil
}

// Run returns the check's findings in a stable order, before suppression. They may lie in any of the
// unit's packages, and another unit may find the same ones.
func (u *Unit) Run(c *check.Check, settings check.Settings) (findings []check.Finding, err error) {
	if c.NeedsMain && u.root.Name != "main" {
		return nil, nil
	}
	err = u.Ask(func(m *operator.Operator) {
		pass := &check.Pass{Operator: m, Settings: settings}
		c.Run(pass)
		m.Code.Machine.Tidy()
		for _, gap := range m.Code.Machine.TakeGaps() {
			pass.Undecided(question.Unknown(gap.At, gap.Reason))
		}
		for _, unresolved := range pass.Unresolved {
			unresolved.Checks = []string{c.Name}
			u.unresolved = append(u.unresolved, unresolved)
		}
		for _, finding := range pass.Findings {
			finding.Check, finding.Severity = c.Name, cmp.Or(finding.Severity, c.Severity)
			findings = append(findings, *finding)
		}
	})
	slices.SortStableFunc(findings, compare)
	return check.Merge(findings, compare), err
}

// Unresolved lists the places where the checks that have run could not decide.
func (u *Unit) Unresolved() []check.Unresolved {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return check.MergeUnresolved(u.unresolved)
}

func compare(a, b check.Finding) int {
	return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Subject, b.Subject))
}

// RunOwn is Run without the findings that the units of imported packages report themselves.
// It is for drivers that cannot remove duplicates across packages.
func (u *Unit) RunOwn(c *check.Check, settings check.Settings) ([]check.Finding, error) {
	findings, err := u.Run(c, settings)
	if err != nil {
		return nil, err
	}
	findings = slices.DeleteFunc(findings, func(finding check.Finding) bool { return finding.Withdrawn })
	// A unit that finds the same fault is one of the packages that the finding points into.
	var paths []string
	for _, finding := range findings {
		paths = append(paths, finding.Pos.Pkg)
		for _, related := range finding.Related {
			paths = append(paths, related.Pos.Pkg)
		}
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		imported := u.imported(path)
		if imported == nil {
			continue
		}
		theirs, err := imported.Run(c, settings)
		if err != nil {
			return nil, err
		}
		findings = slices.DeleteFunc(findings, func(finding check.Finding) bool {
			_, found := slices.BinarySearchFunc(theirs, finding, compare)
			return found
		})
	}
	return findings, nil
}

func (u *Unit) imported(path string) *Unit {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.imports[path] == nil && path != u.root.Path {
		if root := u.lookup(path); root != nil {
			u.imports[path] = NewUnit(root, u.lookup)
			if root.Module == u.root.Module {
				u.imports[path].ModuleFiles = u.ModuleFiles
			}
		}
	}
	return u.imports[path]
}
