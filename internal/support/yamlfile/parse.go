// Package yamlfile reads the YAML files that people edit: strictly, within limits, and with errors
// that give file, line and cause.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxDepth is how deep lists and maps may nest.
const MaxDepth = 16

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
	return fmt.Errorf("%s: %w", path, err)
}

// Read returns the content of a file of at most limit bytes. Its errors leave the path to InFile.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if len(data) > limit {
		return nil, fmt.Errorf("the file is larger than the limit of %d KiB", limit>>10)
	}
	return data, nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Parse returns the root of the one document in data, or nil if there is nothing but comments.
func Parse(data []byte) (*yaml.Node, error) {
	text, err := plainText(data)
	if err != nil {
		return nil, err
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, syntaxError(err, text)
		}
		if len(document.Content) == 0 || isNull(document.Content[0]) {
			continue
		}
		if root != nil {
			return nil, Errorf(&document, `a second document starts here; remove the "---"`)
		}
		root = document.Content[0]
		if err := checkDepth(root, 1); err != nil {
			return nil, err
		}
	}
}

var (
	lineEnds       = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	blankTail      = regexp.MustCompile(`(?m)[ \t]+$`)
	conflictMarker = regexp.MustCompile(`^(<{7}|>{7})( |$)`)
)

// plainText undoes what editors do to a file, and names the line of what YAML refuses without one.
func plainText(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	text := strings.TrimSuffix(lineEnds.Replace(string(data)), "\x1a") // the DOS end-of-file mark
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		switch {
		case !utf8.ValidString(line) || strings.ContainsFunc(line, isControl):
			return nil, &Error{number, errors.New("this line is not UTF-8 text; save the file as UTF-8")}
		case conflictMarker.MatchString(line):
			return nil, &Error{number, errors.New("unresolved merge conflict")}
		}
	}
	return blankTail.ReplaceAll([]byte(text), nil), nil
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r >= 0x7f && r < 0xa0 }

var syntaxMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

func syntaxError(err error, text []byte) error {
	parts := syntaxMessage.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	line, _ := strconv.Atoi(parts[1])
	line, cause := max(line, 1), parts[2]
	if strings.Contains(cause, "exceeded max depth") {
		return &Error{line, errTooDeep}
	}
	// The parser's words for the commonest slips do not help, and its line may be an earlier one.
	for i, source := range strings.Split(string(text), "\n") {
		switch {
		case i+1 < line-1:
		case strings.HasPrefix(strings.TrimLeft(source, " "), "\t"):
			return &Error{i + 1, errors.New("invalid YAML: indent with spaces, not tabs")}
		case strings.HasPrefix(source, "```"):
			return &Error{i + 1, errors.New("invalid YAML: remove the Markdown fence")}
		case strings.Contains(source, ":\u00a0"):
			return &Error{i + 1, errors.New("invalid YAML: a no-break space follows the colon; type an ordinary one")}
		case bareGlob.MatchString(source):
			return &Error{i + 1, errors.New(`invalid YAML: put quotes around a value that starts with "*"`)}
		}
	}
	return &Error{line, errors.New("invalid YAML: " + cause)}
}

var bareGlob = regexp.MustCompile(`^[^#"']*[-:,\[]\s*\*\w*[*./]`)

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)

func checkDepth(node *yaml.Node, depth int) error {
	if len(node.Content) > 0 && depth > MaxDepth {
		return &Error{node.Line, errTooDeep}
	}
	for _, child := range node.Content {
		if err := checkDepth(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
