package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/support/suggest"
)

// Decode fills what target points to. It refuses an unknown key, and takes one value for a list of one.
func Decode(node *yaml.Node, target any) error {
	if node == nil {
		return nil
	}
	node, err := conform(node, reflect.TypeOf(target).Elem(), "")
	if err != nil {
		return err
	}
	return node.Decode(target)
}

// conform returns a node as the library wants it for a type, or says in the document's words why it cannot.
// It follows an alias only as far as the type goes, so that one cannot blow up.
func conform(node *yaml.Node, t reflect.Type, path string) (_ *yaml.Node, err error) {
	node = resolve(node)
	out, prefix := &yaml.Node{Kind: yaml.ScalarNode, Value: node.Value}, strings.TrimPrefix(path+": ", ": ")
	switch {
	case isNull(node):
		return node, nil
	case t.Kind() == reflect.Slice:
		out = &yaml.Node{Kind: yaml.SequenceNode, Content: Items(node)}
		for i := 0; i < len(out.Content) && err == nil; i++ {
			out.Content[i], err = conform(out.Content[i], t.Elem(), path)
		}
		return out, err
	case t.Kind() == reflect.Struct && node.Kind == yaml.MappingNode:
		return conformKeys(node, t, path)
	case t.Kind() == reflect.Bool: // "Yes"
		out.Value = strings.ToLower(node.Value)
	case t.Kind() == reflect.Int: // "1", 1.0
		out.Value = strings.TrimSuffix(node.Value, ".0")
		_, err = strconv.ParseInt(out.Value, 10, 32)
	default:
		out.Tag = "!!str"
	}
	if err == nil && node.Kind == yaml.ScalarNode && (out.Value != "" || out.Tag != "") {
		if err = out.Decode(reflect.New(t).Interface()); err == nil {
			return out, nil
		}
		if _, mismatch := errors.AsType[*yaml.TypeError](err); !mismatch { // the type's own complaint
			return nil, Errorf(node, "%s%w", prefix, err)
		}
	}
	found := map[yaml.Kind]string{yaml.MappingNode: pairs, yaml.SequenceNode: "a list"}[node.Kind]
	want := map[reflect.Kind]string{reflect.Struct: pairs, reflect.Bool: "true or false", reflect.Int: "a whole number"}
	return nil, Errorf(node, "%sexpected %s, found %s",
		prefix, cmp.Or(want[t.Kind()], "text"), cmp.Or(found, fmt.Sprintf("%.64q", node.Value)))
}

const pairs = `"key: value" pairs`

func conformKeys(node *yaml.Node, t reflect.Type, path string) (*yaml.Node, error) {
	var known []string
	types := map[string]reflect.Type{}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			known, types[name] = append(known, name), field.Type
		}
	}
	out, prefix := &yaml.Node{Kind: yaml.MappingNode}, strings.TrimPrefix(path+": ", ": ")
	for _, key := range Keys(node) {
		if types[key.Value] == nil {
			return nil, Errorf(key, "%s%w", prefix, suggest.Unknown("key", key.Value, known))
		}
		if Value(out, key.Value) != nil {
			return nil, Errorf(key, "%sthe key %q is given twice", prefix, key.Value)
		}
		value, err := conform(Value(node, key.Value), types[key.Value], strings.TrimPrefix(path+"."+key.Value, "."))
		if err != nil {
			return nil, err
		}
		out.Content = append(out.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key.Value}, value)
	}
	return out, nil
}

// ErrNewerVersion is in the error for a document from a later opvet.
var ErrNewerVersion = errors.New("needs a newer opvet")

// CheckVersion refuses a document whose "version", if it has one, is not from 1 to newest.
func CheckVersion(root *yaml.Node, newest int) error {
	node, version := Value(root, "version"), 0
	switch err := Decode(node, &version); {
	case node == nil:
	case err != nil:
		return fmt.Errorf("version: %w", err)
	case version < 1:
		return Errorf(node, "version: format versions start at 1")
	case version > newest:
		return Errorf(node, "format version %d %w; this one reads version %d", version, ErrNewerVersion, newest)
	}
	return nil
}

// Keys returns the keys of a map.
func Keys(node *yaml.Node) (keys []*yaml.Node) {
	if node = resolve(node); node != nil && node.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			keys = append(keys, resolve(pair[0]))
		}
	}
	return keys
}

// Value returns what a map holds under key, or nil.
func Value(node *yaml.Node, key string) *yaml.Node {
	if node = resolve(node); node != nil && node.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			if resolve(pair[0]).Value == key {
				return resolve(pair[1])
			}
		}
	}
	return nil
}

// Items returns the elements of a list as Decode sees them.
func Items(node *yaml.Node) (items []*yaml.Node) {
	list := []*yaml.Node{node}
	if node = resolve(node); node != nil && node.Kind == yaml.SequenceNode {
		list = node.Content
	}
	for _, item := range list {
		if item = resolve(item); item != nil && !isNull(item) {
			items = append(items, item)
		}
	}
	return items
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }
