package yamlfile

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/support/suggest"
)

// Decode fills the struct that target points to, by its yaml tags. Unlike the library's decoder it
// suggests a key for an unknown one, speaks of the document and not of Go types, and takes a single
// value for a list of one. An alias is followed only as far as the struct goes, so it cannot blow up.
func Decode(node *yaml.Node, target any) error {
	if node == nil {
		return nil
	}
	return decode(node, reflect.ValueOf(target).Elem(), "")
}

// Value returns what a map holds under key, or nil.
func Value(node *yaml.Node, key string) *yaml.Node {
	if node = resolve(node); node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Value == key {
			return resolve(pair[1])
		}
	}
	return nil
}

// Items returns the elements of a list as Decode sees them.
func Items(node *yaml.Node) []*yaml.Node {
	switch node = resolve(node); {
	case node == nil || isNull(node):
		return nil
	case node.Kind != yaml.SequenceNode:
		return []*yaml.Node{node}
	}
	var items []*yaml.Node
	for _, item := range node.Content {
		if item = resolve(item); !isNull(item) {
			items = append(items, item)
		}
	}
	return items
}

// Keys returns the keys of a map.
func Keys(node *yaml.Node) []*yaml.Node {
	if node = resolve(node); node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	var keys []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		keys = append(keys, pair[0])
	}
	return keys
}

func decode(node *yaml.Node, target reflect.Value, path string) error {
	if node = resolve(node); isNull(node) {
		return nil
	}
	if text, ok := target.Addr().Interface().(encoding.TextUnmarshaler); ok && node.Kind == yaml.ScalarNode {
		if err := text.UnmarshalText([]byte(node.Value)); err != nil {
			return Errorf(node, "%s%w", prefix(path), err)
		}
		return nil
	}
	switch target.Kind() {
	case reflect.Struct:
		return decodeStruct(node, target, path)
	case reflect.Slice:
		items := Items(node)
		if len(items) > 0 {
			target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
		}
		for i, item := range items {
			if err := decode(item, target.Index(i), path); err != nil {
				return err
			}
		}
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			return mismatch(node, path, "text")
		}
		target.SetString(node.Value)
	case reflect.Bool:
		value, ok := booleans[strings.ToLower(node.Value)]
		if !ok {
			return mismatch(node, path, "true or false")
		}
		target.SetBool(value)
	case reflect.Int:
		value, err := strconv.ParseInt(strings.TrimSuffix(node.Value, ".0"), 10, 32)
		if err != nil {
			return mismatch(node, path, "a whole number")
		}
		target.SetInt(value)
	default:
		return Errorf(node, "%s: values of type %s are not supported", path, target.Type())
	}
	return nil
}

var booleans = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func decodeStruct(node *yaml.Node, target reflect.Value, path string) error {
	if node.Kind != yaml.MappingNode {
		return mismatch(node, path, `"key: value" pairs`)
	}
	var known []string
	fields := map[string]reflect.Value{}
	for field, value := range target.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			known = append(known, name)
			fields[name] = value
		}
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := resolve(pair[0])
		field, ok := fields[key.Value]
		if !ok {
			return Errorf(key, "%s%w", prefix(path), suggest.Unknown("key", key.Value, known))
		}
		if seen[key.Value] {
			return Errorf(key, "%sthe key %q is given twice", prefix(path), key.Value)
		}
		seen[key.Value] = true
		if err := decode(pair[1], field, strings.TrimPrefix(path+"."+key.Value, ".")); err != nil {
			return err
		}
	}
	return nil
}

func mismatch(node *yaml.Node, path, want string) error {
	found := fmt.Sprintf("%.64q", node.Value)
	switch node.Kind {
	case yaml.MappingNode:
		found = `"key: value" pairs`
	case yaml.SequenceNode:
		found = "a list"
	}
	return Errorf(node, "%sexpected %s, found %s", prefix(path), want, found)
}

func prefix(path string) string {
	if path == "" {
		return ""
	}
	return path + ": "
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }
