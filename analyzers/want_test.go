package analyzers_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
)

// want is one finding that a fixture expects, written as: // want "regexp" "another"
type want struct {
	file    string
	line    int
	message *regexp.Regexp
}

func (w want) accepts(f finding) bool {
	if folder := checkOf(f.file); folder != "" && folder != f.Check {
		return w.message.String() == f.Check
	}
	return w.message.MatchString(f.Message)
}

var wantComment = regexp.MustCompile("//\\s*want\\s+([\"`].*)$")

func parseWants(file string, source []byte) ([]want, error) {
	tokens := token.NewFileSet().AddFile(file, -1, len(source))
	var s scanner.Scanner
	s.Init(tokens, source, nil, scanner.ScanComments)
	var wants []want
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		match := wantComment.FindStringSubmatch(text)
		if kind != token.COMMENT || match == nil {
			continue
		}
		patterns, err := parsePatterns(match[1])
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, tokens.Line(pos), err)
		}
		for _, pattern := range patterns {
			wants = append(wants, want{file, tokens.Line(pos), pattern})
		}
	}
	return wants, nil
}

func parsePatterns(text string) ([]*regexp.Regexp, error) {
	var patterns []*regexp.Regexp
	for text != "" && !strings.HasPrefix(text, "//") {
		quoted, err := strconv.QuotedPrefix(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
		expression, err := strconv.Unquote(quoted)
		if err != nil {
			return nil, err
		}
		pattern, err := regexp.Compile(expression)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, pattern)
		text = strings.TrimSpace(text[len(quoted):])
	}
	return patterns, nil
}

// mismatches pairs each want with one finding, and lists what is left of either, sorted by place.
func mismatches(wants []want, findings []finding) []string {
	var lines []string
	left := slices.Clone(findings)
	for _, w := range wants {
		i := slices.IndexFunc(left, func(f finding) bool {
			return f.file == w.file && f.Pos.Line == w.line && w.accepts(f)
		})
		if i < 0 {
			lines = append(lines, fmt.Sprintf("%s:%d: missing %q", w.file, w.line, w.message))
			continue
		}
		left = slices.Delete(left, i, i+1)
	}
	for _, f := range left {
		lines = append(lines, fmt.Sprintf("%s:%d: unexpected %s: %s", f.file, f.Pos.Line, f.Check, f.Message))
	}
	slices.Sort(lines)
	return lines
}

func TestWantsAreMatchedOneToOne(t *testing.T) {
	wants, err := parseWants("a.go", []byte(`package a
var a = 1 // want "Secret" "Widget"
var b = "// want \"inside a string\""
var c = 3 // want "Gadget" // and a remark
// We want "prose" to be left alone.
`))
	require.NoError(t, err)
	at := func(line int, message string) finding {
		f := finding{Finding: check.Finding{Check: "x"}, file: "a.go"}
		f.Pos.Line, f.Message = line, message
		return f
	}

	assert.Empty(t, mismatches(wants, []finding{at(2, "a Widget"), at(2, "a Secret"), at(4, "a Gadget")}))
	assert.Equal(t, []string{
		`a.go:2: missing "Widget"`,
		`a.go:2: unexpected x: a Secret`,
		`a.go:4: missing "Gadget"`,
		`a.go:5: unexpected x: a Gadget`,
	}, mismatches(wants, []finding{at(2, "a Secret"), at(2, "a Secret"), at(5, "a Gadget")}))

	_, err = parseWants("a.go", []byte(`package a // want "("`))
	assert.ErrorContains(t, err, "a.go:1")
}
