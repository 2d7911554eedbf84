// Package report writes findings as text, JSON, SARIF and GitHub annotations.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/source"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/terminal"
)

// Location is a place in a file. The zero value is no place.
type Location struct {
	// File is relative to the working directory, with forward slashes.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"` // in bytes
	// The end, which is not part of the place, is known for a finding and for an edit.
	EndLine   int `json:"endLine,omitempty"`
	EndColumn int `json:"endColumn,omitempty"`
	// Path is absolute.
	Path string `json:"-"`
}

func (l Location) String() string {
	if l.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", terminal.Escape(l.File), l.Line, l.Column)
}

func (l Location) compare(other Location) int {
	return cmp.Or(cmp.Compare(l.File, other.File), cmp.Compare(l.Line, other.Line), cmp.Compare(l.Column, other.Column))
}

// Run is what the formats tell of one run.
type Run struct {
	Findings []Finding
	Coverage Coverage
	// UnresolvedFails shows the unresolved places in the formats that otherwise have only findings.
	UnresolvedFails bool
	// Problems are what kept code from being analysed.
	Problems []string
	// Root is the repository's checkout, if known. For GitHub and in SARIF, files under it are relative to it.
	Root string
	// ReadFile reads the source as it was analysed. The default is os.ReadFile.
	ReadFile func(path string) ([]byte, error)
}

// Finding is a check's finding, placed in the user's files.
type Finding struct {
	Check    string         `json:"check"`
	Severity check.Severity `json:"severity"`
	Location
	Message  string   `json:"message"`
	Related  []Step   `json:"related"`
	Fix      *Fix     `json:"fix,omitempty"`
	Identity Identity `json:"-"`
	// Paths are the paths of calls on which it holds.
	Paths []CallPath `json:"-"`
}

// CallPath is one way to a finding, and how the finding reads on it.
type CallPath struct {
	// Callers name the functions on the way, from the outermost.
	Callers []string
	Message string
	Related []Step
}

// Fix is a change that is certainly right. Its edits are all in one file, which need not be the finding's.
type Fix struct {
	Message string `json:"message"`
	Edits   []Edit `json:"edits"`
}

// Edit replaces the text of a place.
type Edit struct {
	Location
	Text string `json:"text"`
}

// Step is one step of the path to a fault.
type Step struct {
	Location
	Message string `json:"message"`
}

// Identity is what stays the same about a finding when lines move, the message is reworded or opvet
// runs from another folder. Findings in one function can share it.
type Identity struct {
	// File is relative to the root of its module, with forward slashes.
	File, Func, Check, Subject string
}

// Folder is where a package lies. Both paths are absolute.
type Folder struct{ Dir, ModuleDir string }

// Locator turns the checks' positions into places in files.
type Locator struct {
	// WorkDir is absolute.
	WorkDir string
	// Folders are keyed by import path.
	Folders map[string]Folder
}

// Locate places a position.
func (l Locator) Locate(pos summary.Pos) Location {
	if pos.File == "" {
		return Location{}
	}
	location := Location{File: path.Join(pos.Pkg, pos.File), Line: pos.Line, Column: pos.Col}
	if folder, ok := l.Folders[pos.Pkg]; ok {
		location.Path = filepath.Join(folder.Dir, pos.File)
		location.File = Relative(l.WorkDir, location.Path)
	}
	return location
}

// span places the text from start up to end.
func (l Locator) span(start, end summary.Pos) Location {
	at := l.Locate(start)
	at.EndLine, at.EndColumn = end.Line, end.Col
	return at
}

// Place locates findings, fits them to their source, and puts them in a stable order.
func (l Locator) Place(findings []check.Finding, files *source.Files) []Finding {
	placed := make([]Finding, len(findings))
	for i, f := range findings {
		f = files.Resolve(f)
		at := l.span(f.Pos, files.End(f.Pos))
		identity := Identity{File: at.File, Func: f.Func, Check: f.Check, Subject: f.Subject}
		if at.Path != "" {
			identity.File = Relative(l.Folders[f.Pos.Pkg].ModuleDir, at.Path)
		}
		placed[i] = Finding{
			Check: f.Check, Severity: cmp.Or(f.Severity, check.Warning), Location: at,
			Message: f.Message, Related: l.steps(f), Fix: l.fix(f.Fix), Identity: identity,
		}
		for _, path := range f.Paths() {
			placed[i].Paths = append(placed[i].Paths, l.callPath(path, files))
		}
	}
	slices.SortStableFunc(placed, func(a, b Finding) int {
		return cmp.Or(a.compare(b.Location), cmp.Compare(a.Check, b.Check),
			cmp.Compare(a.Identity.Subject, b.Identity.Subject), cmp.Compare(a.Message, b.Message))
	})
	return placed
}

func (l Locator) steps(f check.Finding) []Step {
	steps := []Step{}
	for _, related := range f.Related {
		// Every format needs a place for a step.
		steps = append(steps, Step{cmp.Or(l.Locate(related.Pos), l.Locate(f.Pos)), related.Message})
	}
	return steps
}

func (l Locator) callPath(f check.Finding, files *source.Files) CallPath {
	f.Offers = nil
	path := CallPath{Message: files.Resolve(f).Message, Related: l.steps(f)}
	for _, caller := range f.Callers {
		path.Callers = append(path.Callers, caller.Func)
	}
	path.Callers = slices.Compact(path.Callers) // a function literal has the name of its function
	return path
}

func (l Locator) fix(fix *check.Fix) *Fix {
	if fix == nil || len(fix.Edits) == 0 {
		return nil
	}
	placed := &Fix{Message: fix.Message}
	for _, edit := range fix.Edits {
		placed.Edits = append(placed.Edits, Edit{l.span(edit.Start, edit.End), edit.Text})
	}
	return placed
}

// Relative returns the way from dir to target, with forward slashes.
func Relative(dir, target string) string {
	relative, err := filepath.Rel(dir, target)
	if err != nil {
		return filepath.ToSlash(target)
	}
	if !filepath.IsLocal(relative) {
		// The go command may have resolved a symbolic link that dir still holds, or the reverse.
		if direct, err := filepath.Rel(withoutLinks(dir), withoutLinks(target)); err == nil {
			relative = direct
		}
	}
	return filepath.ToSlash(relative)
}

// withoutLinks resolves the links among folders. A linked file keeps the name that its package gives it.
func withoutLinks(name string) string {
	dir, file := name, ""
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		dir, file = filepath.Split(name)
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return filepath.Join(resolved, file)
	}
	return name
}

// fromRoot is the location's file as seen from root, if it lies there, else from the working directory.
func (l Location) fromRoot(root string) string {
	if root != "" && l.Path != "" {
		if relative := Relative(root, l.Path); filepath.IsLocal(relative) {
			return relative
		}
	}
	return l.File
}

// JSON writes {"findings": [...], "coverage": {...}}.
func (r Run) JSON(w io.Writer) error {
	r.Coverage.Unresolved = append([]Step{}, r.Coverage.Unresolved...)
	return WriteJSON(w, struct {
		Findings []Finding `json:"findings"`
		Coverage Coverage  `json:"coverage"`
	}{append([]Finding{}, r.Findings...), r.Coverage})
}

// WriteJSON writes any value as opvet writes all its JSON.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
