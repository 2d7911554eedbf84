package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/opvet/opvet/internal/frontend/load"
)

func (b bench) scale(ctx context.Context) error {
	if !b.wants("scale") {
		return nil
	}
	var samples []sample
	var dirs []string
	for _, factor := range []int{1, 10} {
		s := &subject{dir: filepath.Join(b.work, fmt.Sprint("generated", factor)), patterns: []string{"./..."}}
		if err := generateWide(s.dir, b.checkout, factor); err != nil {
			return err
		}
		if _, err := goCommand(ctx, s.dir, "list", "-deps", "./..."); err != nil {
			return err
		}
		t := b.opvet
		t.name = fmt.Sprintf("opvet on the generated operator, %dx", factor)
		result, err := b.series(ctx, t, s, false, false)
		if err != nil {
			return err
		}
		b.report.note("at %dx, %s", factor, result.cold.closing)
		samples, dirs = append(samples, result.cold), append(dirs, s.dir)
	}
	b.report.growth("ten times the operator", samples[0], samples[1], 12, 12)

	// This comes last: Linux counts a parent's size in the peak of each child that it starts.
	small, err := factBytes(ctx, dirs[0])
	if err != nil {
		return err
	}
	large, err := factBytes(ctx, dirs[1])
	if err != nil {
		return err
	}
	b.report.atMost("ten times the operator: facts", float64(large)/float64(small), 12, "x")
	b.report.note("summaries take %d bytes at 1x and %d at 10x", small, large)
	return nil
}

func factBytes(ctx context.Context, dir string) (int, error) {
	if err := os.Setenv("OPVET_CACHE", "off"); err != nil {
		return 0, err
	}
	program, err := load.Load(ctx, load.Config{Dir: dir})
	if err != nil {
		return 0, err
	}
	if len(program.Problems) > 0 {
		return 0, errors.New(strings.Join(program.Problems, "\n"))
	}
	size := 0
	for _, p := range program.Packages {
		size += p.Size
	}
	return size, nil
}
