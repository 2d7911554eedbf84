package driver

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/engine"
	"github.com/opvet/opvet/internal/load"
	"github.com/opvet/opvet/internal/opmap"
	"github.com/opvet/opvet/internal/summary"
)

// answer is what the engine says of one unit.
type answer struct {
	Findings    []check.Finding
	Controllers []string
	Map         opmap.Unit
	Problems    []string
}

// Analyse is Run on a program that is already loaded.
func Analyse(ctx context.Context, program *load.Program, request Request) (*Result, error) {
	roots := program.Requested()
	answers := make([]answer, len(roots))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, root := range roots {
		workers.Go(func() error {
			if ctx.Err() == nil {
				answers[i] = ask(program, root, request)
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}

	result := &Result{Packages: map[string]Package{}, Problems: slices.Clone(program.Problems), NestedModules: program.NestedModules}
	for path, p := range program.Packages {
		result.Packages[path] = Package{p.Dir, p.ModuleDir, p.Requested, p.Summary.Name == "main", p.Summary.Directives}
	}
	controllers := map[string]bool{}
	var fromLibraries, fromBinaries []check.Finding
	for i, a := range answers {
		for _, id := range a.Controllers {
			controllers[id] = true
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
	result.Controllers = len(controllers)
	result.Findings = distinct(append(fromLibraries, fromBinaries...))
	return result, nil
}

func ask(program *load.Program, root *load.Package, request Request) answer {
	var a answer
	unit := engine.NewUnit(root.Summary, program.Lookup)
	try := func(what string, step func() error) bool {
		err := guarded(step)
		if err != nil {
			a.Problems = append(a.Problems, fmt.Sprintf("%s: %s: %v", root.Path, what, err))
		}
		return err == nil
	}
	if !try("not analysed", func() (err error) {
		a.Controllers, err = unit.Controllers()
		return err
	}) {
		a.Map.Package = root.Path
		return a
	}
	for _, c := range request.Checks {
		try(c.Name+" did not finish", func() error {
			findings, err := unit.Run(c, request.Settings)
			a.Findings = append(a.Findings, findings...)
			return err
		})
	}
	if request.Map {
		try("not mapped", func() (err error) {
			a.Map, err = unit.Map()
			return err
		})
		a.Map.Package = root.Path
	}
	return a
}

// guarded turns a panic into an error, so that one fault in opvet does not cost the whole run.
func guarded(step func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return step()
}

// distinct sorts findings and keeps the first of each identity.
func distinct(findings []check.Finding) []check.Finding {
	compare := func(a, b check.Finding) int {
		return cmp.Or(comparePos(a.Pos, b.Pos), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Subject, b.Subject))
	}
	slices.SortStableFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b check.Finding) bool { return compare(a, b) == 0 })
}

func comparePos(a, b summary.Pos) int {
	return cmp.Or(cmp.Compare(a.Pkg, b.Pkg), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}
