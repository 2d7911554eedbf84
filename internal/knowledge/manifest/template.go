package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// hole starts the text that stands for what a template puts in. Equal actions give equal text.
const hole = "_templated_"

// IsTemplated reports whether a template supplies some of a name.
func IsTemplated(text string) bool { return strings.Contains(text, hole) }

var (
	action = regexp.MustCompile(`(?s)\{\{-?\s*(/\*.*?\*/|.*?)\s*-?\}\}`)
	// silent actions print nothing themselves.
	silent = regexp.MustCompile(`^(?:/\*|(?:if|else|end|range|with|define|fail)\b|\$\w*\s*:?=)`)
	// fragment is a line that holds nothing but the output of actions.
	fragment = regexp.MustCompile(`(?m)^(?:[ \t]*` + hole + `\w+)+[ \t]*$`)
)

// parse reads a document. In a Helm template it takes every branch, and also returns the lines on
// which the template puts in YAML of its own.
func parse(text []byte) (roots []*yaml.Node, fragments []int, err error) {
	isTemplate := bytes.Contains(text, []byte("{{"))
	if isTemplate {
		text, fragments = withoutActions(text)
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return roots, fragments, nil
		} else if err != nil {
			return nil, nil, err
		}
		if isTemplate {
			joinBranches(&parsed)
		}
		roots = append(roots, parsed.Content...)
	}
}

// withoutActions keeps every line at its number.
func withoutActions(text []byte) (plain []byte, fragments []int) {
	text = action.ReplaceAllFunc(text, func(whole []byte) []byte {
		body := action.FindSubmatch(whole)[1]
		lineEnds := bytes.Repeat([]byte("\n"), bytes.Count(whole, []byte("\n")))
		if silent.Match(body) {
			return lineEnds
		}
		return fmt.Appendf(nil, "%s%x%s", hole, crc32.ChecksumIEEE(body), lineEnds)
	})
	number := 0
	for line := range bytes.Lines(text) {
		if number++; bytes.Contains(line, []byte(hole)) && fragment.Match(line) {
			line, fragments = []byte("\n"), append(fragments, number)
		}
		plain = append(plain, line...)
	}
	return plain, fragments
}

// joinBranches makes one of the keys that both arms of an {{ if }} write.
func joinBranches(node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		var joined []*yaml.Node
		values := map[string]*yaml.Node{}
		for pair := range slices.Chunk(node.Content, 2) {
			switch first, next := values[pair[0].Value], pair[1]; {
			case first == nil:
				values[pair[0].Value], joined = next, append(joined, pair...)
			case first.Kind == next.Kind && first.Kind != yaml.ScalarNode:
				first.Content = append(first.Content, next.Content...)
			case first.Kind != next.Kind || first.Value != next.Value:
				first.SetString(hole + first.Value + next.Value)
				first.Content = nil
			}
		}
		node.Content = joined
	}
	for _, child := range node.Content {
		joinBranches(child)
	}
}
