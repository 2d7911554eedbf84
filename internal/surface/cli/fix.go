package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/opvet/opvet/internal/surface/fix"
)

// maxFixRounds bounds how often fixes that overlapped others get another turn.
const maxFixRounds = 5

// applyFixes analyses again after each round. That proves that the code still type-checks, and gives
// the remaining findings their new positions. On any failure every file gets its old content back.
func (l *linter) applyFixes(ctx context.Context, o *outcome) (*outcome, error) {
	defer surviveSignals()()
	var applied []fix.Change
	giveUp := func(cause error) (*outcome, error) {
		if err := fix.Undo(applied); err != nil {
			l.say("%v", err) // said here, because an interruption hides the returned error
			return nil, cause
		}
		return nil, fmt.Errorf("fixed nothing: %w", cause)
	}
	for range maxFixRounds {
		changes, err := o.plan()
		if err != nil {
			return giveUp(err)
		}
		if len(changes) == 0 {
			break
		}
		if err := fix.Apply(changes); err != nil {
			return giveUp(err)
		}
		applied = append(applied, changes...)
		if o, err = l.pass(ctx); err != nil {
			return giveUp(err)
		}
		if !o.complete() {
			problems := strings.Join(o.Result.Problems, "\n")
			return giveUp(errors.New("the fixed code would not load, which is a bug in opvet:\n" + problems))
		}
	}
	named := map[string]bool{}
	for _, change := range applied {
		o.fixed += change.Fixes
		if !named[change.File] {
			named[change.File] = true
			l.say("fixed %s", change.File)
		}
	}
	return o, nil
}

func (o *outcome) plan() ([]fix.Change, error) {
	for _, f := range o.Findings {
		if f.Fix == nil {
			continue
		}
		if _, replaced := o.Result.Overlay[f.Fix.Edits[0].Path]; replaced {
			return nil, fmt.Errorf("cannot fix %s: the -overlay in GOFLAGS replaces it", f.Fix.Edits[0].File)
		}
	}
	return fix.Plan(o.Findings, o.started)
}

func (l *linter) printDiff(o *outcome) error {
	changes, err := o.plan()
	if err != nil {
		return err
	}
	fixes := 0
	for _, change := range changes {
		fixes += change.Fixes
		if _, err := io.WriteString(l.Stdout, change.Diff()); err != nil {
			return fmt.Errorf("writing the patch: %w", err)
		}
	}
	if len(o.Findings) > fixes {
		l.say("the patch leaves %s; run without -diff to see all", count(len(o.Findings)-fixes, "finding"))
	}
	return nil
}
