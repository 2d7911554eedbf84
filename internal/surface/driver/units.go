package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/runner"
	"github.com/opvet/opvet/internal/frontend/load"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/manifest"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/support/cache"
	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/describe"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// answer is what the engine says of one unit.
type answer struct {
	Findings    []check.Finding
	Controllers []string
	Map         opmap.Unit
	Permissions audit.Package
	Problems    []string
	Coverage    unitCoverage
	// Undecided are the places where a check got no answer.
	Undecided []check.Unresolved
}

// askAll returns an answer for each root, from the cache if neither the unit's summaries nor its manifests changed.
func askAll(
	ctx context.Context, program *load.Program, modules *modules, roots []*load.Package, request Request,
) ([]answer, error) {
	question, err := questionKey(request)
	if err != nil {
		return nil, err
	}
	c := modules.cache()
	defer c.Trim()

	type job struct {
		index, size int
		key         cache.Key
	}
	jobs := make([]job, len(roots))
	for i, root := range roots {
		jobs[i].index = i
		unit := members(program, root)
		for _, p := range unit {
			jobs[i].size += p.Size
		}
		module := modules.in(root.ModuleDir).Digest()
		jobs[i].key = cache.NewHash().Key(question).Key(module).Key(load.UnitDigest(root, unit[1:])).Sum()
	}
	// The largest unit starts first, or the other cores would end up waiting for it.
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(b.size, a.size) })

	answers := make([]answer, len(roots))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		workers.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			a, known := cache.GetValue[answer](c, j.key)
			if !known {
				if request.Progress != nil {
					request.Progress("analysing " + roots[j.index].Path)
				}
				a = ask(ctx, program, roots[j.index], modules.in(roots[j.index].ModuleDir), request)
				if a.Problems == nil && ctx.Err() == nil {
					c.PutValue(j.key, a)
				}
			}
			answers[j.index] = a
			return ctx.Err()
		})
	}
	return answers, workers.Wait()
}

func questionKey(request Request) (cache.Key, error) {
	settings, err := json.Marshal(request.Settings)
	h := cache.NewHash().Text("answer", library.Digest()).Bytes(settings)
	h.Text(strconv.FormatBool(request.Map), strconv.FormatBool(request.Permissions))
	for _, c := range request.Checks {
		h.Text(c.Name)
	}
	return h.Sum(), err
}

// members returns root and the first-party packages that it imports, directly or not.
func members(program *load.Program, root *load.Package) []*load.Package {
	list, seen := []*load.Package{root}, map[string]bool{}
	for i := 0; i < len(list); i++ {
		for _, path := range list[i].Imports {
			if p := program.Packages[path]; p != nil && !seen[path] {
				seen[path] = true
				list = append(list, p)
			}
		}
	}
	return list
}

// ask leaves out the remaining checks once ctx ends.
func ask(ctx context.Context, program *load.Program, root *load.Package, module *manifest.Module, request Request) answer {
	var a answer
	var unit *runner.Unit
	try := func(what string, step func() error) bool {
		err := guarded(step)
		if err != nil {
			a.Problems = append(a.Problems, fmt.Sprintf("%s: %s: %v", root.Path, what, err))
		}
		return err == nil
	}
	if !try("not analysed", func() error {
		unit = runner.NewUnit(root.Summary(), program.Lookup)
		unit.ModuleFiles = module
		return unit.Ask(func(m *operator.Operator) { a.Controllers, a.Coverage = describe.ControllerIDs(m), coverageOf(m) })
	}) {
		a.Map.Package = root.Path
		return a
	}
	for _, c := range request.Checks {
		if ctx.Err() != nil {
			break
		}
		try(c.Name+" did not finish", func() error {
			findings, err := unit.Run(c, request.Settings)
			a.Findings = append(a.Findings, findings...)
			return err
		})
	}
	a.Undecided = unit.Unresolved()
	if request.Permissions {
		try("permissions not worked out", func() error {
			return unit.Ask(func(m *operator.Operator) { a.Permissions = audit.Describe(m) })
		})
	}
	if request.Map {
		try("not mapped", func() error {
			return unit.Ask(func(m *operator.Operator) { a.Map = describe.Unit(m) })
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
