// Package outline reduces a package to its declarations, without comments, function bodies or long
// initialisers, and picks the ones that a set of names needs. Parsing and type-checking only those
// is what makes dependencies cheap.
package outline

import (
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Outline is the declarations of one package. Once built, it is safe for concurrent use.
type Outline struct {
	files  []*File
	byName map[string][]*Decl // a type's name also gives its methods
}

// File is the scope of a declaration's imports.
type File struct {
	imports []Import
	decls   []*Decl
}

// Import is a path as written, and the name that it has in the file.
type Import struct{ Name, Path string }

// Decl is a type, a variable, a group of constants, or the signature of a function or method.
type Decl struct {
	File     *File
	Text     string
	Function bool // but not a method
	alias    bool
}

// Ref is a name that a declaration may depend on. Path is an import as written, or empty for the
// declaration's own package.
type Ref struct{ Path, Name string }

// New returns an empty outline.
func New() *Outline { return &Outline{byName: map[string][]*Decl{}} }

// Lookup returns the declarations of a name, including the methods of a type.
func (o *Outline) Lookup(name string) []*Decl { return o.byName[name] }

// Decls yields every declaration in source order.
func (o *Outline) Decls() iter.Seq[*Decl] {
	return func(yield func(*Decl) bool) {
		for _, file := range o.files {
			for _, decl := range file.decls {
				if !yield(decl) {
					return
				}
			}
		}
	}
}

// Refs calls visit for all that a declaration depends on, and for some that it does not: a field
// may have the name of a type.
func (o *Outline) Refs(decl *Decl, visit func(Ref)) {
	l := lexer{src: decl.Text}
	for l.next(); l.kind != end; {
		name, isWord := l.text, l.kind == word
		if l.next(); !isWord {
			continue
		}
		var selected string
		if l.text == "." {
			if l.next(); l.kind == word {
				selected = l.text
				l.next()
			}
		}
		if o.byName[name] != nil {
			visit(Ref{Name: name})
			continue
		}
		for _, imported := range decl.File.imports {
			if imported.Name == "." && token.IsExported(name) {
				visit(Ref{imported.Path, name})
			} else if imported.Name == name && selected != "" {
				visit(Ref{imported.Path, selected})
			}
		}
	}
}

// Uses calls visit for what src, the text of the index'th file that was added, takes from the imports
// that matter. Unlike Refs it looks into function bodies.
func (o *Outline) Uses(index int, src string, matters func(path string) bool, visit func(Ref)) {
	imports := slices.DeleteFunc(slices.Clone(o.files[index].imports), func(i Import) bool { return !matters(i.Path) })
	if len(imports) == 0 {
		return
	}
	o.Refs(&Decl{File: &File{imports: imports}, Text: src}, func(ref Ref) {
		if ref.Path != "" {
			visit(ref)
		}
	})
}

// Select returns source files, without package clauses, that declare the names and all that those
// need from this package. It calls need for what they need from other packages. Each declaration goes
// through trim first.
func (o *Outline) Select(names []string, trim func(decl string) string, need func(Ref)) []string {
	chosen := map[*Decl]string{}
	used := map[*File]map[string]bool{}
	seen := map[string]bool{}
	queue := slices.Clone(names)
	for name, decls := range o.byName {
		// Methods declared through an alias belong to a type that does not mention it.
		if len(decls) > 1 && slices.ContainsFunc(decls, func(d *Decl) bool { return d.alias }) {
			queue = append(queue, name)
		}
	}
	for len(queue) > 0 {
		name := queue[len(queue)-1]
		if queue = queue[:len(queue)-1]; seen[name] {
			continue
		}
		seen[name] = true
		for _, decl := range o.byName[name] {
			if chosen[decl] != "" {
				continue
			}
			text := trim(decl.Text)
			chosen[decl] = text
			if used[decl.File] == nil {
				used[decl.File] = map[string]bool{}
			}
			o.Refs(&Decl{File: decl.File, Text: text}, func(ref Ref) {
				if ref.Path == "" {
					queue = append(queue, ref.Name)
				} else {
					used[decl.File][ref.Path] = true
					need(ref)
				}
			})
		}
	}
	var sources []string
	for _, file := range o.files {
		if imports := used[file]; imports != nil {
			isUsed := func(i Import) bool { return imports[i.Path] }
			sources = append(sources, file.source(isUsed, func(d *Decl) string { return chosen[d] }))
		}
	}
	return sources
}

// Sources returns the whole outline as files from which Add builds it again.
func (o *Outline) Sources() []string {
	sources := make([]string, len(o.files))
	for i, file := range o.files {
		sources[i] = file.source(func(Import) bool { return true }, func(d *Decl) string { return d.Text })
	}
	return sources
}

// source leaves out the declarations that have no text.
func (f *File) source(keepImport func(Import) bool, textOf func(*Decl) string) string {
	var lines []string
	for _, imported := range f.imports {
		if imported.Path == "C" {
			imported.Name = "" // it may not be given a name, even its own
		}
		if keepImport(imported) {
			lines = append(lines, "import "+imported.Name+" "+strconv.Quote(imported.Path))
		}
	}
	for _, decl := range f.decls {
		if text := textOf(decl); text != "" {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}
