package load

import (
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/frontend/apigroup"
	"github.com/opvet/opvet/internal/frontend/load/excerpt"
	"github.com/opvet/opvet/internal/frontend/load/outline"
	"github.com/opvet/opvet/internal/frontend/lower"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/cache"
)

// readable tells the dependencies whose source may be read. Models stand for the others.
func (n *node) readable() bool {
	return n.Module != nil && !n.FirstParty() && !library.IsNeverRead(n.ImportPath)
}

// follows tells the imports into which n's code may be followed: those that could be handed a client,
// and, from a dependency that is read, the helpers in its own module.
func (n *node) follows(imported *node) bool {
	return imported != nil && imported.readable() && (imported.seesHandles || imported.Module.Path == n.Module.Path)
}

// mention records that followed code in importer uses a name of n.
func (n *node) mention(importer *node, name string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.mentioned == nil {
		n.mentioned = map[string]bool{}
	}
	n.mentioned[strings.Clone(name)] = true
	n.helper = n.helper || importer.handed && importer.Module.Path == n.Module.Path
}

// follow decides, once its importers have, which part of a dependency is read like first-party code.
func (l *loader) follow(n *node) {
	if n.FirstParty() {
		l.mentionImports(n)
		return
	}
	if n.mentioned == nil {
		return
	}
	names := slices.Sorted(maps.Keys(n.mentioned))
	h := cache.NewHash().Text("excerpts", l.tool.Env["GOOS"], l.tool.Env["GOARCH"], n.Module.GoVersion)
	if n.helper {
		h.Text("a helper")
	}
	n.excerptKey = h.Key(n.surface).Text(names...).Sum()
	if !l.recallEntry(n, n.excerptKey) {
		n.handed = slices.ContainsFunc(names, func(name string) bool { return l.takesHandle(declared{n, name}) })
		if n.handed || n.helper {
			l.cut(n, names)
		}
		if n.excerpt == nil {
			l.remember(n, n.excerptKey, nil)
		}
	}
	for path, names := range n.mentions {
		for _, name := range names {
			n.byPath[path].mention(n, name)
		}
	}
}

func (l *loader) mentionImports(n *node) {
	if n.testOnly || !slices.ContainsFunc(n.imports, n.follows) {
		return
	}
	o := l.outlineOf(n)
	followed := func(written string) bool { return n.follows(n.lookup(written)) }
	for i, file := range n.sources {
		if file.testCode {
			continue
		}
		o.Uses(i, asText(file.text), followed, func(ref outline.Ref) { n.lookup(ref.Path).mention(n, ref.Name) })
	}
}

// declared is a name in a package.
type declared struct {
	in   *node
	name string
}

// takesHandle reports whether a declaration has a client, a manager, a queue or the like in its signature,
// fields or methods, or in those of a type that stands there, such as a struct of options.
func (l *loader) takesHandle(d declared) bool {
	isHandle := func(part declared) bool {
		isGeneratedClient := part.in != d.in && slices.ContainsFunc(part.in.Imports, library.UnderliesGeneratedClients)
		return isGeneratedClient || library.IsHandle(part.in.ImportPath, part.name)
	}
	return slices.ContainsFunc(l.partsOf(d), func(part declared) bool {
		return isHandle(part) || slices.ContainsFunc(l.partsOf(part), isHandle)
	})
}

// partsOf returns the names in a declaration, unless none of them can be a handle.
func (l *loader) partsOf(d declared) []declared {
	if !d.in.readable() || !d.in.seesHandles {
		return nil
	}
	var parts []declared
	isAPIType := false
	o := l.outlineOf(d.in)
	for _, decl := range o.Lookup(d.name) {
		o.Refs(decl, func(ref outline.Ref) {
			isAPIType = isAPIType || library.IsTypeMeta(ref.Path, ref.Name)
			if ref.Path == "" {
				parts = append(parts, declared{d.in, ref.Name})
			} else if imported := d.in.lookup(ref.Path); imported != nil {
				parts = append(parts, declared{imported, ref.Name})
			}
		})
	}
	if isAPIType {
		return nil // it is data, even if it has a SetupWebhookWithManager
	}
	return parts
}

// cut sets n.excerpt, unless the names lead to generated code alone or the package cannot be parsed.
func (l *loader) cut(n *node, names []string) {
	var files []*ast.File
	for _, path := range n.Files() {
		text, err := l.tool.Overlay.ReadFile(path)
		if err != nil {
			n.fail("%v", err)
			return
		}
		file, err := parser.ParseFile(l.fset, path, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return
		}
		files = append(files, file)
	}
	followed := map[declared]bool{}
	isController := lower.HasGeneratedReconciler(files)
	handWritten := excerpt.Cut(files, excerpt.Config{
		Names:     slices.Concat(names, apigroup.Names),
		NameOf:    n.nameOf,
		Generated: func(file *ast.File) bool { return !isController && ast.IsGenerated(file) },
		Opaque:    func(function string) bool { return library.HasModel(n.ImportPath + "." + function) },
		Need: func(written, name string, generated bool) {
			if imported := n.lookup(written); imported != nil {
				u := declared{imported, name}
				followed[u] = followed[u] || !generated && n.follows(imported)
			}
		},
	})
	if !handWritten {
		return
	}
	n.excerpt, n.mentions = files, map[string][]string{}
	for u, follow := range followed {
		u.in.want(u.name)
		u.in.want(apigroup.Names...)
		if follow {
			n.mentions[u.in.ImportPath] = append(n.mentions[u.in.ImportPath], u.name)
		}
	}
}

// lowerExcerpt leaves a dependency unread if it does not type-check. Calls into it are then unresolved.
func (l *loader) lowerExcerpt(n *node) {
	files := n.excerpt
	n.excerpt = nil
	sound := true
	config := types.Config{GoVersion: n.goVersion(), Sizes: l.sizes, Importer: n, Error: func(err error) {
		// An excerpt has functions without bodies, and may have imports that it does not use.
		sound = sound && isSoft(err)
	}}
	info := newInfo(0)
	pkg, _ := config.Check(n.ImportPath, l.fset, files, info)
	if !sound || l.spoiled(n, info) != nil {
		l.remember(n, n.excerptKey, nil)
		return
	}
	s, _ := lower.Package(l.input(n, files, pkg, info))
	l.remember(n, n.excerptKey, s)
	n.lowered = true
}
