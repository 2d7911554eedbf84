package library

import (
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/module"

	"github.com/opvet/opvet/internal/support/suggest"
	"github.com/opvet/opvet/internal/support/yamlfile"
)

// FormatVersion is the newest version of the format of model files.
const FormatVersion = 1

// Model is the rows of one model file.
type Model struct {
	// File names the model in errors.
	File string `json:"-"`
	Rows []Row  `json:"-"`
	// Digest stands for the content of a user's model.
	Digest string
}

// Row describes the functions, types or variables that have one of its Names in one of its Packages.
type Row struct {
	Line int
	// Packages are import paths. One that ends in "..." stands for all that start so.
	Packages []string
	// Names are "Function", "Type" or "Type.Method", where * matches any text.
	Names []string
	Call  *Call
}

// decodeModel reads a parsed model file. Its errors leave the file's name to the caller.
func decodeModel(file string, root *yaml.Node) (*Model, error) {
	if err := yamlfile.CheckVersion(root, FormatVersion); err != nil {
		return nil, err
	}
	if err := checkKeys(root, keys("version", "packages"), keys("version", "packages")); err != nil {
		return nil, err
	}
	model := &Model{File: file}
	for _, pkg := range yamlfile.Items(yamlfile.Value(root, "packages")) {
		if err := checkKeys(pkg, keys("path", "rows"), keys("path", "rows")); err != nil {
			return nil, err
		}
		paths, err := texts(pkg, "path", isPath, "an import path")
		if err != nil {
			return nil, err
		}
		for _, node := range yamlfile.Items(yamlfile.Value(pkg, "rows")) {
			row, err := decodeRow(node)
			if err != nil {
				return nil, err
			}
			row.Packages = paths
			model.Rows = append(model.Rows, row)
		}
	}
	return model, nil
}

func decodeRow(node *yaml.Node) (Row, error) {
	row := Row{Line: node.Line, Call: &Call{}}
	allowed, needed := keys("names", "of", "effect", "is"), keys("names")
	var spec effect
	name := yamlfile.Value(node, "effect")
	if name != nil {
		var err error
		if spec, err = entry(name, "effect", effects, controllerEffects); err != nil {
			return row, err
		}
		allowed = slices.Concat(allowed, keys("function", "runs", spec.arg, spec.text), spec.flags, spec.operands)
		needed = append(needed, spec.needs...)
	}
	if err := checkKeys(node, allowed, needed); err != nil {
		return row, err
	}
	var err error
	if row.Names, err = decodeNames(node); err != nil {
		return row, err
	}
	if row.Call.traits, err = decodeTraits(yamlfile.Value(node, "is")); err != nil {
		return row, err
	}
	for trait := range row.Call.traits {
		row.Call.Takes = max(row.Call.Takes, traitTakes[trait])
	}
	if name != nil {
		return row, row.Call.decode(node, name.Value, spec)
	}
	if len(row.Call.traits) == 0 {
		return row, yamlfile.Errorf(node, `the row says nothing; give it an "effect" or an "is"`)
	}
	return row, nil
}

func decodeNames(row *yaml.Node) ([]string, error) {
	names, err := texts(row, "names", isName, `a name such as "Function" or "Type.Method"`)
	if err != nil || yamlfile.Value(row, "of") == nil {
		return names, err
	}
	receivers, err := texts(row, "of", isIdentifier, "the name of a type")
	var methods []string
	for _, receiver := range receivers {
		for _, name := range names {
			methods = append(methods, receiver+"."+name)
		}
	}
	return methods, err
}

// decodeTraits reads a list of traits, each a name or "name: detail".
func decodeTraits(list *yaml.Node) (map[Trait]string, error) {
	var found map[Trait]string
	for _, item := range yamlfile.Items(list) {
		name, detail := item, ""
		if item.Kind == yaml.MappingNode && len(item.Content) == 2 {
			name = item.Content[0]
		}
		details, err := entry(name, "trait", traits, controllerTraits, valueTraits)
		if err == nil && name != item {
			if details == nil {
				return nil, yamlfile.Errorf(item, "the trait %q takes no detail", name.Value)
			}
			detail, err = choice(item.Content[1], "detail", details)
		}
		if err != nil {
			return nil, err
		}
		if found == nil {
			found = map[Trait]string{}
		}
		found[Trait(name.Value)] = detail
	}
	return found, nil
}

var (
	verbNames = keys("get", "list", "watch", "create", "update", "patch", "delete", "deletecollection")
	styles    = map[string]Style{"runtime": RuntimeClient, "clientset": Clientset, "lister": Lister}
	timings   = map[string]Timing{"now": AtOnce, "later": Later, "goroutine": InGoroutine}
	kindName  = regexp.MustCompile(`^[A-Z]\w*(\.[a-z0-9-]+)*$`)
)

// decode fills the call from a row whose keys have been checked.
func (c *Call) decode(row *yaml.Node, name string, spec effect) error {
	c.Role, c.Inert, c.Runs, c.Takes = spec.role, spec.role == None, spec.runs, max(c.Takes, spec.takes)
	if c.Role == Request {
		c.Style = RuntimeClient
	}
	for _, key := range yamlfile.Keys(row) {
		if err := c.set(key.Value, yamlfile.Value(row, key.Value), spec); err != nil {
			return err
		}
	}
	switch name {
	case "request.changes":
		c.Verb, c.Helper = "patch", true
	case "request.rest":
		c.Style, c.Status, c.REST = Clientset, true, true
	case "request":
		if c.Style == RuntimeClient && yamlfile.Value(row, "object") == nil {
			return yamlfile.Errorf(row, `the key "object" is missing; if the call returns the object, add "style: clientset"`)
		}
		// "subresource: client" leaves the name to the call that made the client.
		if c.Status = c.Text != ""; c.Text == "client" {
			c.Text = ""
		}
	}
	return nil
}

func (c *Call) set(key string, value *yaml.Node, spec effect) (err error) {
	switch {
	case key == spec.arg:
		c.Arg, err = c.argument(value, key)
	case key == spec.text:
		c.Text, err = choice(value, key, spec.choices)
	case key == "function":
		c.Func, err = c.argument(value, key)
	case key == "runs":
		c.Runs, err = entry(value, "timing", timings)
	case key == "verb":
		c.Verb, err = choice(value, key, verbNames)
	case key == "style":
		c.Style, err = entry(value, key, styles)
	case key == "kind":
		if c.Kind, err = choice(value, key, nil); err == nil && !kindName.MatchString(c.Kind) {
			err = yamlfile.Errorf(value, `kind: expected a kind such as "Pod" or "Deployment.apps", found %.64q`, c.Kind)
		}
	case key == "apply":
		err = yamlfile.Decode(value, &c.Apply)
	case key == "bounded":
		err = yamlfile.Decode(value, &c.Bound)
	case slices.Contains(spec.operands, key):
		if c.operands == nil {
			c.operands = map[string]int{}
		}
		c.operands[key], err = c.argument(value, key)
	}
	return err
}

func (c *Call) argument(node *yaml.Node, key string) (number int, err error) {
	if node.Value == "" || yamlfile.Decode(node, &number) != nil || number < -1 {
		return 0, yamlfile.Errorf(node, "%s: expected the number of an argument, from 0, or -1 for the last", key)
	}
	c.Takes = max(c.Takes, number+1, 1)
	return number, nil
}

// choice returns a text that must be among the choices, if there are any.
func choice(node *yaml.Node, what string, choices []string) (string, error) {
	switch {
	case node.Kind != yaml.ScalarNode || node.Value == "":
		return "", yamlfile.Errorf(node, "%s: expected text", what)
	case choices != nil && !slices.Contains(choices, node.Value):
		return "", yamlfile.Errorf(node, "%w", suggest.Unknown(what, node.Value, choices))
	}
	return node.Value, nil
}

// entry returns what one of the tables has under the node's text.
func entry[K ~string, V any](node *yaml.Node, what string, tables ...map[K]V) (value V, err error) {
	for _, table := range tables {
		if value, ok := table[K(node.Value)]; ok {
			return value, nil
		}
	}
	var known []string
	for _, table := range tables {
		for name := range maps.Keys(table) {
			known = append(known, string(name))
		}
	}
	slices.Sort(known)
	_, err = choice(node, what, known)
	return value, err
}

// texts returns the list under a key, which must not be empty.
func texts(node *yaml.Node, key string, valid func(string) bool, want string) (list []string, err error) {
	for _, item := range yamlfile.Items(yamlfile.Value(node, key)) {
		if item.Kind != yaml.ScalarNode || !valid(item.Value) {
			return nil, yamlfile.Errorf(item, "%s: expected %s, found %.64q", key, want, item.Value)
		}
		list = append(list, item.Value)
	}
	if len(list) == 0 {
		return nil, yamlfile.Errorf(node, "%s: expected %s, found nothing", key, want)
	}
	return list, nil
}

func checkKeys(node *yaml.Node, allowed, needed []string) error {
	if node.Kind != yaml.MappingNode {
		return yamlfile.Errorf(node, `expected "key: value" pairs, with the key %q`, needed[0])
	}
	var seen []string
	for _, key := range yamlfile.Keys(node) {
		switch {
		case key.Value == "" || !slices.Contains(allowed, key.Value):
			known := slices.DeleteFunc(slices.Clone(allowed), func(name string) bool { return name == "" })
			return yamlfile.Errorf(key, "%w", suggest.Unknown("key", key.Value, known))
		case slices.Contains(seen, key.Value):
			return yamlfile.Errorf(key, "the key %q is given twice", key.Value)
		}
		seen = append(seen, key.Value)
	}
	for _, key := range needed {
		if !slices.Contains(seen, key) {
			return yamlfile.Errorf(node, "the key %q is missing", key)
		}
	}
	return nil
}

func isPath(text string) bool {
	return text == anyPackage || module.CheckImportPath(strings.TrimSuffix(text, "/"+anyPackage)) == nil
}

func isName(text string) bool {
	receiver, name, isMethod := strings.Cut(text, ".")
	return isIdentifier(receiver) && (!isMethod || isIdentifier(name))
}

func isIdentifier(text string) bool { return token.IsIdentifier(strings.ReplaceAll(text, "*", "X")) }
