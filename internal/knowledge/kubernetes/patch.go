package kubernetes

import (
	"regexp"
	"slices"
	"strings"
)

// StatusKey is the name of an object's status in JSON.
const StatusKey = "status"

// IsDesiredKey reports whether a name at the top of an object's JSON is one such as "spec" or "data".
func IsDesiredKey(key string) bool {
	return !slices.Contains([]string{"apiVersion", "kind", "metadata", StatusKey}, key)
}

var (
	operationPath = regexp.MustCompile(`^\s*\[|"path"\s*:\s*"/(\w+)`)
	// A string, with the colon that makes it a key, or a brace.
	patchToken = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"(\s*:)?|[{}]`)
)

// FieldsPatched lists the fields at the top of an object that the text of a merge patch or a JSON patch names. The
// text may be cut short, or be a format with verbs for its values, so it is not parsed as JSON.
func FieldsPatched(text string) (fields []string) {
	if paths := operationPath.FindAllStringSubmatch(text, -1); len(paths) > 0 && paths[0][1] == "" {
		if strings.Contains(text, `"test"`) {
			return nil // some of the paths are only compared
		}
		for _, path := range paths[1:] {
			fields = append(fields, path[1])
		}
		return slices.Compact(fields)
	}
	depth := 0
	for i, token := range patchToken.FindAllStringSubmatch(text, -1) {
		switch {
		case token[0] == "{":
			depth++
		case i == 0:
			return nil // it begins inside some larger text
		case token[0] == "}":
			depth--
		case depth == 1 && token[2] != "":
			fields = append(fields, token[1])
		}
	}
	return fields
}
