// Package yamlfile reads the YAML files that people edit: strictly, within limits, and with errors
// that give file, line and cause.
package yamlfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a document: how deep lists and maps may nest, and how many keys a map may have.
const (
	MaxDepth = 16
	MaxKeys  = 256
)

// Error is a fault in a document. Line is 0 if the fault has none.
type Error struct {
	Line  int
	Cause error
}

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns an Error at the node's line.
func Errorf(node *yaml.Node, format string, args ...any) error {
	return &Error{Line: node.Line, Cause: fmt.Errorf(format, args...)}
}

// InFile puts the path, and the line if err has one, in front of err.
func InFile(path string, err error) error {
	if located, ok := errors.AsType[*Error](err); ok && located.Line > 0 {
		return fmt.Errorf("%s:%d: %w", path, located.Line, err)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Read returns the content of a file of at most limit bytes.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("the file is larger than the limit of %d KiB", limit>>10)
	}
	return data, err
}

// Parse returns the root of the one document in data, or nil if there is nothing but comments.
func Parse(data []byte) (*yaml.Node, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	// Editors leave a DOS end-of-file mark and lines of tabs, which the library refuses.
	text := lineEnd.ReplaceAllString(strings.TrimSuffix(string(data), "\x1a"), "\n")
	root, err := parse(text)
	if err != nil {
		// So it does JSON's \/ and surrogate pairs.
		return parse(quoted.ReplaceAllStringFunc(text, requote))
	}
	return root, nil
}

var (
	lineEnd     = regexp.MustCompile(`[ \t]*(\r\n?|\n)|[ \t]+$`)
	quoted      = regexp.MustCompile(`"(\\.|[^"\\\n])*"`)
	libraryText = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)
)

func requote(literal string) string {
	var text string
	if !utf8.ValidString(literal) || json.Unmarshal([]byte(literal), &text) != nil {
		return literal
	}
	return strconv.Quote(text)
}

func parse(text string) (root *yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); err == nil; {
		var document yaml.Node
		switch failure := decoder.Decode(&document); {
		case errors.Is(failure, io.EOF):
			return root, nil
		case failure != nil:
			err = libraryError(failure, strings.Split(text, "\n"))
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			err = Errorf(&document, `a second document starts here; remove the "---"`)
		default:
			root, err = document.Content[0], finish(document.Content[0], 1)
		}
	}
	return nil, err
}

// finish holds a tree to the limits, and lets the library replace each merge key by what it merges.
func finish(node *yaml.Node, depth int) error {
	switch {
	case len(node.Content) > 0 && depth > MaxDepth:
		return Errorf(node, "nested deeper than the limit of %d levels", MaxDepth)
	case node.Kind == yaml.MappingNode && len(node.Content) > 2*MaxKeys:
		return Errorf(node, "more than the limit of %d keys", MaxKeys)
	}
	for _, child := range node.Content {
		if err := finish(child, depth+1); err != nil {
			return err
		}
	}
	if Value(node, "<<") == nil || node.Kind == yaml.AliasNode {
		return nil
	}
	var merged map[string]yaml.Node
	if err := node.Decode(&merged); err != nil {
		return Errorf(node, "%w", libraryError(err, nil))
	}
	node.Content = nil
	for _, key := range slices.Sorted(maps.Keys(merged)) {
		value := merged[key]
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key, Line: value.Line}, &value)
	}
	return nil
}

// libraryError quotes the line at fault, which shows a tab, a conflict marker or an odd space for what it is.
func libraryError(err error, lines []string) error {
	parts := libraryText.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	line, _ := strconv.Atoi(parts[1])
	if line == 0 && !strings.Contains(parts[2], "anchor") && !strings.Contains(parts[2], "control") {
		// The library counts from 0, and leaves that out. It has no line for bytes that are not text.
		line = 1 + max(0, slices.IndexFunc(lines, func(text string) bool { return !utf8.ValidString(text) }))
	}
	if line < 1 || line > len(lines) {
		return errors.New("invalid YAML: " + parts[2])
	}
	// It may be a line off.
	near := strings.Trim(strings.Join(lines[max(line-2, 0):min(line+1, len(lines))], "\n"), "\n")
	return &Error{line, fmt.Errorf("invalid YAML: %s, near %.200q", parts[2], near)}
}
