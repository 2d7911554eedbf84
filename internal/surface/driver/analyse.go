package driver

import (
	"cmp"
	"context"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/load"
)

// Analyse is Run on a program that is already loaded.
func Analyse(ctx context.Context, program *load.Program, request Request) (*Result, error) {
	return analyse(ctx, program, newModules(), request)
}

func analyse(ctx context.Context, program *load.Program, modules *modules, request Request) (*Result, error) {
	roots := program.Requested()
	answers, err := askAll(ctx, program, modules, roots, request)
	if err != nil {
		return nil, err
	}
	result := &Result{Packages: map[string]Package{}, Problems: slices.Clone(program.Problems), NestedModules: program.NestedModules}
	result.Overlay = program.Overlay
	for path, p := range program.Packages {
		result.Packages[path] = Package{p.Dir, p.ModuleDir, p.Requested, p.Name == "main", p.Directives}
	}
	controllers := map[string]bool{}
	var fromLibraries, fromBinaries []check.Finding
	for i, a := range answers {
		for _, id := range a.Controllers {
			controllers[id] = true
		}
		if request.Permissions {
			result.Permissions = append(result.Permissions, a.Permissions)
		}
		if request.Map {
			result.Units = append(result.Units, a.Map)
		}
		result.Problems = append(result.Problems, a.Problems...)
		if result.Packages[roots[i].Path].Main {
			fromBinaries = append(fromBinaries, a.Findings...)
		} else {
			fromLibraries = append(fromLibraries, a.Findings...)
		}
	}
	result.Controllers, result.Coverage = len(controllers), combineCoverage(program, roots, answers)
	result.Findings = distinct(append(fromLibraries, fromBinaries...))
	return result, nil
}

// distinct sorts findings and keeps the first of each identity that no unit has withdrawn.
func distinct(findings []check.Finding) []check.Finding {
	compare := func(a, b check.Finding) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Subject, b.Subject))
	}
	slices.SortStableFunc(findings, compare)
	withdrawn := slices.DeleteFunc(slices.Clone(findings), func(f check.Finding) bool { return !f.Withdrawn })
	findings = slices.DeleteFunc(findings, func(f check.Finding) bool {
		_, found := slices.BinarySearchFunc(withdrawn, f, compare)
		return found
	})
	return check.Merge(findings, compare)
}
