package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// growth compares Reconciles that have 100 and 1,000 of something. It takes the runs after an edit,
// where the reading of dependencies hides less.
func (b bench) growth(ctx context.Context) error {
	if !b.wants("growth") {
		return nil
	}
	for _, shape := range shapes {
		small, err := b.afterEdit(ctx, long{shape, 100})
		if err != nil {
			return err
		}
		large, err := b.afterEdit(ctx, long{shape, 1000})
		if err != nil {
			return err
		}
		b.report.growth("ten times the "+shape, small, large, 12, 12)
	}
	return nil
}

// afterEdit fails unless opvet finds just the bugs that are there.
func (b bench) afterEdit(ctx context.Context, l long) (sample, error) {
	dir, err := l.generate(b.work, b.checkout)
	if err != nil {
		return sample{}, err
	}
	if _, err := goCommand(ctx, dir, "list", "-deps", "./..."); err != nil {
		return sample{}, err
	}
	s := &subject{dir: dir, patterns: []string{"./..."}}
	s.edited = listedPackage{Dir: filepath.Join(dir, "controller0"), GoFiles: []string{"controller.go"}}
	result, err := b.series(ctx, tool{name: "opvet on " + l.String(), args: b.opvet.args[:1]}, s, false, true)
	if err == nil && !strings.Contains(result.edit.closing, fmt.Sprintf(": %d finding", l.bugs())) {
		err = fmt.Errorf("%s have %d bugs, but %s", l, l.bugs(), result.edit.closing)
	}
	return result.edit, err
}
