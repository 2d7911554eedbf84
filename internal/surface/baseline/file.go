package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/opvet/opvet/internal/support/atomicfile"
	"github.com/opvet/opvet/internal/support/yamlfile"
	"github.com/opvet/opvet/internal/surface/report"
)

const (
	// Version is the format that Write writes, and the newest that Load reads.
	Version = 2
	// MaxSize is the size in bytes of the largest file that Load reads.
	MaxSize = 4 << 20

	heading = "# Findings that opvet accepts. Rewrite this file with -write-baseline."
)

type document struct {
	Version  int     `yaml:"version"`
	Findings []entry `yaml:"findings"`
}

type entry struct {
	File    string `yaml:"file"`
	Func    string `yaml:"func"`
	Check   string `yaml:"check"`
	Subject string `yaml:"subject"`
	Via     string `yaml:"via"`
	Count   int    `yaml:"count"`
}

// Load reads a baseline. An empty file accepts nothing.
func Load(path string) (Baseline, error) {
	data, err := yamlfile.Read(path, MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; create it with -write-baseline", path)
	}
	if err != nil {
		return nil, yamlfile.InFile(path, err)
	}
	b, err := parse(data)
	if err != nil {
		return nil, yamlfile.InFile(path, err)
	}
	return b, nil
}

// slashComment is how people annotate JSON. Only whole lines count, since a subject may hold "//".
var slashComment = regexp.MustCompile(`(?m)^\x{feff}?[ \t]*//[^\r\n]*`)

func parse(data []byte) (Baseline, error) {
	root, err := yamlfile.Parse(slashComment.ReplaceAll(data, nil))
	if root == nil || err != nil {
		return Baseline{}, err
	}
	if err := yamlfile.CheckVersion(root, Version); err != nil {
		return nil, err
	}
	if yamlfile.Value(root, "version") == nil || yamlfile.Value(root, "findings") == nil {
		return nil, yamlfile.Errorf(root, `a baseline needs the keys "version" and "findings"; write one with -write-baseline`)
	}
	var doc document
	if err := yamlfile.Decode(root, &doc); err != nil {
		return nil, err
	}
	b := Baseline{}
	for i, node := range yamlfile.Items(yamlfile.Value(root, "findings")) {
		e := doc.Findings[i]
		if e.File == "" || e.Check == "" {
			return nil, yamlfile.Errorf(node, `an entry needs a "file" and a "check"`)
		}
		if e.Count < 1 && yamlfile.Value(node, "count") != nil {
			return nil, yamlfile.Errorf(node, "count must be at least 1")
		}
		// A merge that keeps both sides repeats an entry; adding them up would accept new findings.
		id := Entry{report.Identity{File: e.File, Func: e.Func, Check: e.Check, Subject: e.Subject}, e.Via}
		if doc.Version == 1 {
			id.Via = AnyPath
		}
		b[id] = max(b[id], e.Count, 1)
	}
	return b, nil
}

// ownStart recognises a baseline that no longer parses, as after a merge conflict.
var ownStart = regexp.MustCompile(`^\x{feff}?(` + regexp.QuoteMeta(heading) + `|\{\s*"version": \d+,\s*"findings")`)

// CheckReplaceable refuses a path that Write cannot write, or that holds something else than a baseline.
func CheckReplaceable(path string) error {
	if err := atomicfile.CheckWritable(path); err != nil {
		return err
	}
	data, err := yamlfile.Read(path, MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		_, err = parse(data)
	}
	if err == nil || ownStart.Match(data) && !errors.Is(err, yamlfile.ErrNewerVersion) {
		return nil
	}
	return fmt.Errorf("not overwriting a file that is no baseline this opvet can read: %w", yamlfile.InFile(path, err))
}

// Write replaces the file at path atomically: with JSON if its name ends in .json, else with YAML.
func (b Baseline) Write(path string) error {
	data := b.encode(strings.EqualFold(filepath.Ext(path), ".json"))
	if len(data) > MaxSize {
		return fmt.Errorf("not writing %s: it would be larger than the limit of %d KiB", path, MaxSize>>10)
	}
	return atomicfile.Write(path, data)
}

// encode puts each entry on one line, in sorted order, so that the file diffs and merges well.
func (b Baseline) encode(asJSON bool) []byte {
	layout := `{file: %s, func: %s, check: %s, subject: %s, via: %s, count: %d}`
	if asJSON {
		layout = `{"file": %s, "func": %s, "check": %s, "subject": %s, "via": %s, "count": %d}`
	}
	var lines [][]byte
	for _, id := range slices.SortedFunc(maps.Keys(b), compare) {
		lines = append(lines, fmt.Appendf(nil, layout,
			quote(id.File), quote(id.Func), quote(id.Check), quote(id.Subject), quote(id.Via), b[id]))
	}
	switch {
	case asJSON && len(lines) == 0:
		return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": []\n}\n", Version)
	case asJSON:
		return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [\n    %s\n  ]\n}\n",
			Version, bytes.Join(lines, []byte(",\n    ")))
	}
	out := fmt.Appendf(nil, "%s\nversion: %d\nfindings:\n", heading, Version)
	for _, line := range lines {
		out = fmt.Appendf(out, "  - %s\n", line)
	}
	return out
}

func compare(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Func, b.Func), cmp.Compare(a.Check, b.Check),
		cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Via, b.Via))
}

// quote writes a string in the way that JSON and YAML read alike, which neither's encoder does:
// JSON leaves characters bare that YAML forbids, and YAML has escapes that JSON lacks.
func quote(text string) string {
	out := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case !unicode.IsPrint(r) && utf16.RuneLen(r) == 1:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, string(r)...)
		}
	}
	return string(append(out, '"'))
}
