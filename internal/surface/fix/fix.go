// Package fix applies the fixes that findings carry.
package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"os"
	"slices"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/opvet/opvet/internal/support/atomicfile"
	"github.com/opvet/opvet/internal/surface/report"
)

// Change is the new content of one file.
type Change struct {
	// File is for display, and Path is absolute.
	File, Path string
	Old, New   []byte
	// Fixes is how many findings it mends.
	Fixes int
}

// Plan works out the changes without making them. A fix that overlaps an earlier one is left out
// whole. analysed is when the analysis began: the positions do not fit a file saved since.
func Plan(findings []report.Finding, analysed time.Time) ([]Change, error) {
	var files []report.Location
	fixes := map[string][]*report.Fix{}
	for _, f := range findings {
		if f.Fix == nil {
			continue
		}
		file := f.Fix.Edits[0].Location
		if fixes[file.Path] == nil {
			files = append(files, file)
		}
		fixes[file.Path] = append(fixes[file.Path], f.Fix)
	}
	var changes []Change
	for _, file := range files {
		change, err := planFile(file, fixes[file.Path], analysed)
		if err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", file.File, err)
		}
		if !bytes.Equal(change.Old, change.New) {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

var errChanged = errors.New("it changed while opvet ran; run opvet again")

func planFile(file report.Location, fixes []*report.Fix, analysed time.Time) (Change, error) {
	old, err := os.ReadFile(file.Path)
	if err != nil {
		return Change{}, err
	}
	// A time in the future comes from another machine's clock, not from an edit.
	if info, err := os.Stat(file.Path); err == nil && info.ModTime().After(analysed) && info.ModTime().Before(time.Now()) {
		return Change{}, errChanged
	}
	edited, applied, err := edit(old, fixes)
	if err != nil {
		return Change{}, err
	}
	formatted, err := format.Source(edited)
	if err != nil {
		return Change{}, fmt.Errorf("the result would not be valid Go, which is a bug in opvet: %w", err)
	}
	if bytes.Count(old, []byte("\r\n"))*2 > bytes.Count(old, []byte("\n")) {
		formatted = bytes.ReplaceAll(formatted, []byte("\n"), []byte("\r\n"))
	}
	if mark := []byte("\ufeff"); bytes.HasPrefix(old, mark) {
		formatted = append(mark, formatted...)
	}
	return Change{File: file.File, Path: file.Path, Old: old, New: formatted, Fixes: applied}, nil
}

// span is an edit in byte offsets.
type span struct {
	start, end int
	text       string
}

// clashes is also true of two insertions at one place, whose order nobody knows.
func (s span) clashes(other span) bool {
	return s != other && (s.start < other.end && other.start < s.end || s.start == other.start && s.end == other.end)
}

func edit(source []byte, fixes []*report.Fix) (edited []byte, applied int, err error) {
	lines := bytes.SplitAfter(source, []byte("\n"))
	var taken []span
	for _, fix := range fixes {
		spans, err := spansOf(fix, lines)
		if err != nil {
			return nil, 0, err
		}
		if slices.ContainsFunc(spans, func(s span) bool { return slices.ContainsFunc(taken, s.clashes) }) {
			continue
		}
		// Fixes may share an edit, such as a new import.
		taken = append(taken, slices.DeleteFunc(spans, func(s span) bool { return slices.Contains(taken, s) })...)
		applied++
	}
	slices.SortStableFunc(taken, func(a, b span) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	done := 0
	for _, s := range taken {
		if s.start < done {
			return nil, 0, errors.New("the edits of one fix overlap, which is a bug in opvet")
		}
		edited = append(append(edited, source[done:s.start]...), s.text...)
		done = s.end
	}
	return append(edited, source[done:]...), applied, nil
}

func spansOf(fix *report.Fix, lines [][]byte) ([]span, error) {
	var spans []span
	for _, e := range fix.Edits {
		start, end := offset(lines, e.Line, e.Column), offset(lines, e.EndLine, e.EndColumn)
		if start < 0 || end < start {
			return nil, fmt.Errorf("the edit at line %d does not fit the file", e.Line)
		}
		spans = append(spans, span{start, end, e.Text})
	}
	return spans, nil
}

// offset is -1 for a position outside the text.
func offset(lines [][]byte, line, column int) int {
	if line < 1 || line > len(lines) || column < 1 || column > len(lines[line-1])+1 {
		return -1
	}
	total := column - 1
	for _, earlier := range lines[:line-1] {
		total += len(earlier)
	}
	return total
}

// Diff is the change as a unified diff, for `git apply` or `patch -p1`.
func (c Change) Diff() string {
	return udiff.Unified("a/"+c.File, "b/"+c.File, string(c.Old), string(c.New))
}

// Apply writes all the changes, each file atomically. If one fails it undoes the others.
func Apply(changes []Change) error {
	for i, c := range changes {
		if err := replace(c.Path, c.Old, c.New); err != nil {
			return errors.Join(fmt.Errorf("cannot fix %s: %w", c.File, err), Undo(changes[:i]))
		}
	}
	return nil
}

// Undo puts back what Apply replaced.
func Undo(changes []Change) error {
	var failures []error
	for _, c := range slices.Backward(changes) {
		if err := replace(c.Path, c.New, c.Old); err != nil {
			failures = append(failures, fmt.Errorf("cannot undo the fix in %s: %w", c.File, err))
		}
	}
	return errors.Join(failures...)
}

func replace(path string, old, replacement []byte) error {
	current, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, old) {
		return errChanged
	}
	return atomicfile.Write(path, replacement)
}
