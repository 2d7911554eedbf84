package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// bench is one run of the benchmark. All that it writes lies in work.
type bench struct {
	options
	work   string
	report *report
	opvet  tool
}

func measure(ctx context.Context, o options, r *report) (err error) {
	work, err := os.MkdirTemp("", "opvet-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	b := bench{options: o, work: work, report: r}
	b.opvet = tool{name: "opvet", args: []string{filepath.Join(work, "opvet"), "-enable=all"}, quick: true}
	if _, err := goCommand(ctx, o.checkout, "build", "-o", b.opvet.args[0], "./cmd/opvet"); err != nil {
		return err
	}
	if o.wants(moduleRows...) {
		s, err := copySubject(ctx, o.module, filepath.Join(work, "copy"), o.patterns)
		if err != nil {
			return err
		}
		r.note("edits add a function to %s, which %d of the module's packages depend on", s.edited.ImportPath, s.dependants)
		for _, part := range []func(context.Context, *subject) error{b.editor, b.standalone, b.plugin} {
			if err := part(ctx, s); err != nil {
				return err
			}
		}
	}
	if err := b.growth(ctx); err != nil {
		return err
	}
	return b.scale(ctx)
}

func (b bench) caches() string { return filepath.Join(b.work, "caches") }

func (b bench) standalone(ctx context.Context, s *subject) error {
	if !b.wants("cold", "edit", "unchanged", "memory") {
		return nil
	}
	own, err := b.series(ctx, b.opvet, s, b.wants("unchanged", "memory"), b.wants("edit", "memory"))
	if err != nil {
		return err
	}
	if b.wants("memory") {
		peak := max(own.cold.peak, own.edit.peak, own.unchanged.peak)
		b.report.atMost("peak memory", megabytes(peak), float64(b.memoryMB), " MB")
	}
	if !b.wants("cold", "edit", "unchanged") {
		return nil
	}
	listing := tool{name: "go list -deps", args: []string{"go", "list", "-deps"}, quick: true}
	listed, err := b.series(ctx, listing, s, b.wants("unchanged"), b.wants("edit"))
	if err != nil {
		return err
	}
	if b.wants("cold") {
		b.report.atMost("empty caches: time against go list", own.cold.wall.Seconds()/listed.cold.wall.Seconds(), 1.5, "x")
	}
	for _, name := range b.peers {
		peer, err := b.peer(ctx, name)
		if err != nil {
			return err
		}
		theirs, err := b.series(ctx, peer, s, b.wants("unchanged"), b.wants("edit"))
		if err != nil {
			return err
		}
		compare := func(row, label string, target float64, own, theirs sample) {
			if b.wants(row) {
				b.report.atLeast(label+": speed against "+peer.name, theirs.wall.Seconds()/own.wall.Seconds(), target, "x")
			}
		}
		compare("cold", "empty caches", 130, own.cold, theirs.cold)
		compare("edit", "after an edit", 40, own.edit, theirs.edit)
		compare("unchanged", "nothing changed", 1, own.unchanged, theirs.unchanged)
	}
	return nil
}

func (b bench) peer(ctx context.Context, name string) (tool, error) {
	if name == "vet" {
		return tool{name: "go vet", args: []string{"go", "vet"}, failure: "\nvet: "}, nil
	}
	path := filepath.Join(b.work, name)
	module := filepath.Join(b.checkout, "bench")
	_, err := goCommand(ctx, module, "build", "-o", path, "honnef.co/go/tools/cmd/staticcheck")
	return tool{name: name, args: []string{path, "-tests=false"}, failure: "(compile)"}, err
}

const (
	standardLinters = "version: \"2\"\nrun: {tests: false, relative-path-mode: gomod}\n"
	withPlugin      = standardLinters + "linters: {enable: [opvet], settings: {custom: {opvet: {type: module, settings: {enable: [all]}}}}}\n"
)

func (b bench) plugin(ctx context.Context, s *subject) error {
	if !b.wants("plugin") {
		return nil
	}
	// Both variants start with the dependencies compiled, which the last peer has already seen to.
	compile := tool{name: "go list -export", args: []string{"go", "list", "-export", "-deps"}}
	var results []series
	for _, variant := range []struct{ name, config string }{{"golangci-lint", standardLinters}, {"golangci-lint with opvet", withPlugin}} {
		path := filepath.Join(b.work, "golangci.yml")
		if err := os.WriteFile(path, []byte(variant.config), 0o644); err != nil {
			return err
		}
		if _, err := compile.run(ctx, s, b.caches()); err != nil {
			return err
		}
		t := tool{name: variant.name, failure: "(typecheck)", ownCache: "GOLANGCI_LINT_CACHE"}
		t.args = []string{b.golangciLint, "run", "--allow-parallel-runners", "--config", path}
		result, err := b.series(ctx, t, s, false, true)
		if err != nil {
			return err
		}
		results = append(results, result)
	}
	b.report.growth("plugin, empty lint cache", results[0].cold, results[1].cold, 1.05, 1.25)
	b.report.growth("plugin, after an edit", results[0].edit, results[1].edit, 1.05, 1.25)
	return nil
}

// series is one tool's median figures. A case that was not asked for is zero.
type series struct{ cold, unchanged, edit sample }

// series runs a tool with caches of its own: empty, then warm, then after edits.
func (b bench) series(ctx context.Context, t tool, s *subject, unchanged, edit bool) (result series, err error) {
	repeat := func(label string, runs int, prepare func() error) sample {
		var samples []sample
		for i := 0; i < runs && err == nil; i++ {
			var one sample
			if err = prepare(); err == nil {
				one, err = t.run(ctx, s, b.caches())
			}
			if err == nil {
				fmt.Fprintf(os.Stderr, "%s, %s: %s\n", t.name, label, one)
			}
			samples = append(samples, one)
		}
		return median(samples)
	}
	coldRuns := 1
	if t.quick {
		coldRuns = b.runs
	}
	empty := func() error { return os.RemoveAll(filepath.Join(b.caches(), t.ownCache)) }
	result.cold = repeat("empty caches", coldRuns, empty)
	if unchanged {
		result.unchanged = repeat("nothing changed", b.runs, func() error { return nil })
	}
	if edit {
		result.edit = repeat("after an edit", b.runs, s.addFunction)
	}
	if err == nil {
		b.report.figures(t.name, result)
	}
	return result, err
}

// median has the median time, and the highest peak.
func median(samples []sample) sample {
	if len(samples) == 0 {
		return sample{}
	}
	slices.SortFunc(samples, func(a, b sample) int { return int(a.wall - b.wall) })
	middle := samples[len(samples)/2]
	for _, s := range samples {
		middle.peak = max(middle.peak, s.peak)
	}
	return middle
}
