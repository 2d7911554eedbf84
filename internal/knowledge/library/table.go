package library

import (
	"embed"
	"iter"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/support/yamlfile"
)

//go:embed models/*.yaml
var modelFiles embed.FS

// builtIn are the embedded models. They are read when first needed.
var builtIn = sync.OnceValue(func() []*Model {
	models, err := readBuiltIn()
	if err != nil {
		panic(err) // the files are part of the program
	}
	return models
})

// BuiltIn returns the embedded models.
func BuiltIn() []*Model { return builtIn() }

func readBuiltIn() (models []*Model, err error) {
	files, err := modelFiles.ReadDir("models")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		name := "models/" + file.Name()
		data, err := modelFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var document yaml.Node
		if err := yaml.Unmarshal(data, &document); err != nil {
			return nil, yamlfile.InFile(name, err)
		}
		model, err := decodeModel(name, document.Content[0])
		if err != nil {
			return nil, yamlfile.InFile(name, err)
		}
		models = append(models, model)
	}
	return models, nil
}

// anyPackage ends a path that stands for all the packages below it.
const anyPackage = "..."

// table finds the rows for a name.
type table struct {
	exact    map[string][]*Call
	patterns []*Row
	digest   string   // of the user's models
	answers  sync.Map // from name to *Call
}

var builtInTable = sync.OnceValue(func() *table { return newTable(builtIn()) })

func newTable(models []*Model) *table {
	t := &table{exact: map[string][]*Call{}}
	for _, model := range models {
		for i := range model.Rows {
			t.add(&model.Rows[i])
		}
	}
	return t
}

func (t *table) add(row *Row) {
	hasPattern := false
	for name := range row.Qualified() {
		if strings.Contains(name, anyPackage) || strings.Contains(name, "*") {
			hasPattern = true
		} else {
			t.exact[name] = append(t.exact[name], row.Call)
		}
	}
	if hasPattern {
		t.patterns = append(t.patterns, row)
	}
}

// Lookup describes the function, type or variable of that name. It never returns nil.
func Lookup(name string) *Call {
	if t := own.Load(); t != nil {
		return t.lookup(name)
	}
	return builtInTable().lookup(name)
}

var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9]\d+)([./])`)

// withoutMajorVersion lets a path without a major version serve them all.
func withoutMajorVersion(name string) string {
	if at := majorVersion.FindStringSubmatchIndex(name); at != nil {
		return name[:at[0]] + name[at[4]:]
	}
	return name
}

func (t *table) lookup(name string) *Call {
	if call, ok := t.answers.Load(name); ok {
		return call.(*Call)
	}
	plain := withoutMajorVersion(name)
	calls := append([]*Call{}, t.exact[name]...)
	if plain != name {
		calls = append(calls, t.exact[plain]...)
	}
	for _, row := range t.patterns {
		if row.matches(name) || plain != name && row.matches(plain) {
			calls = append(calls, row.Call)
		}
	}
	// A user's pattern counts before a built-in name.
	if at := slices.IndexFunc(calls, func(call *Call) bool { return call.ByUser && call.hasEffect() }); at > 0 {
		calls[0], calls[at] = calls[at], calls[0]
	}
	call, _ := t.answers.LoadOrStore(name, combine(calls))
	return call.(*Call)
}

// combine gives the first effect that the calls state, with the traits of them all.
func combine(calls []*Call) *Call {
	if len(calls) == 0 {
		return unknownCall
	}
	combined, all := Call{}, map[Trait]string{}
	for i := len(calls) - 1; i >= 0; i-- {
		if maps.Copy(all, calls[i].traits); calls[i].hasEffect() {
			combined = *calls[i]
		}
	}
	combined.traits = all
	return &combined
}

// Matches reports whether the row describes a qualified name.
func (r *Row) Matches(qualified string) bool {
	return r.matches(qualified) || r.matches(withoutMajorVersion(qualified))
}

// Covers reports whether the package is one of the row's.
func (r *Row) Covers(pkg string) bool {
	return (&Row{Packages: r.Packages, Names: []string{"*"}}).Matches(pkg + ".Any")
}

// Qualified visits each of the row's names in each of its packages.
func (r *Row) Qualified() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, pkg := range r.Packages {
			for _, name := range r.Names {
				if !yield(pkg + "." + name) {
					return
				}
			}
		}
	}
}

func (r *Row) matches(qualified string) bool {
	for _, pkg := range r.Packages {
		member, ok := memberOf(pkg, qualified)
		if !ok {
			continue
		}
		for _, pattern := range r.Names {
			// Most names fail this cheaper test.
			start, _, _ := strings.Cut(pattern, "*")
			end := pattern[strings.LastIndexByte(pattern, '*')+1:]
			if !strings.HasPrefix(member, start) || !strings.HasSuffix(member, end) {
				continue
			}
			if matches, _ := path.Match(pattern, member); matches {
				return true
			}
		}
	}
	return false
}

// memberOf returns the rest of a qualified name, if it starts with the package.
func memberOf(pkg, qualified string) (member string, ok bool) {
	root, isTree := strings.CutSuffix(pkg, anyPackage)
	rest, ok := strings.CutPrefix(qualified, strings.TrimSuffix(root, "/"))
	switch {
	case !ok:
		return "", false
	case isTree && (root == "" || strings.HasPrefix(rest, "/")):
		_, member, ok = strings.Cut(rest[strings.LastIndexByte(rest, '/')+1:], ".")
		return member, ok
	}
	return strings.CutPrefix(rest, ".")
}
