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
	n.helper = n.helper || importer.Module.Path == n.Module.Path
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
	h := cache.NewHash().Text("excerpt", l.tool.Env["GOOS"], l.tool.Env["GOARCH"], n.Module.GoVersion)
	if n.helper {
		h.Text("a helper")
	}
	n.excerptKey = h.Key(n.surface).Text(names...).Sum()
	if !l.recallEntry(n, n.excerptKey) {
		if n.helper || l.takesHandle(n, names) {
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

// takesHandle reports whether the declaration of one of the names leads, through signatures, fields and
// methods, to a client, a manager, a queue or the like.
func (l *loader) takesHandle(n *node, names []string) bool {
	type declared struct {
		in   *node
		name string
	}
	seen := map[declared]bool{}
	var leads func(n *node, name string) bool
	leads = func(n *node, name string) bool {
		if library.IsHandle(n.ImportPath, name) {
			return true
		}
		if !n.readable() || !n.seesHandles || seen[declared{n, name}] {
			return false
		}
		seen[declared{n, name}] = true
		var refs []outline.Ref
		o := l.outlineOf(n)
		for _, decl := range o.Lookup(name) {
			o.Refs(decl, func(ref outline.Ref) { refs = append(refs, ref) })
		}
		// An API type is data, even if it has a SetupWebhookWithManager.
		if slices.ContainsFunc(refs, func(ref outline.Ref) bool { return library.IsTypeMeta(ref.Path, ref.Name) }) {
			return false
		}
		return slices.ContainsFunc(refs, func(ref outline.Ref) bool {
			if ref.Path == "" {
				return leads(n, ref.Name)
			}
			imported := n.lookup(ref.Path)
			return imported != nil && leads(imported, ref.Name)
		})
	}
	return slices.ContainsFunc(names, func(name string) bool { return leads(n, name) })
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
	type use struct {
		of   *node
		name string
	}
	followed := map[use]bool{}
	isController := lower.HasGeneratedReconciler(files)
	handWritten := excerpt.Cut(files, excerpt.Config{
		Names:     slices.Concat(names, apigroup.Names),
		NameOf:    n.nameOf,
		Generated: func(file *ast.File) bool { return !isController && ast.IsGenerated(file) },
		Opaque:    func(function string) bool { return library.HasModel(n.ImportPath + "." + function) },
		Need: func(written, name string, generated bool) {
			if imported := n.lookup(written); imported != nil {
				u := use{imported, name}
				followed[u] = followed[u] || !generated && n.follows(imported)
			}
		},
	})
	if !handWritten {
		return
	}
	n.excerpt, n.mentions = files, map[string][]string{}
	for u, follow := range followed {
		u.of.want(u.name)
		u.of.want(apigroup.Names...)
		if follow {
			n.mentions[u.of.ImportPath] = append(n.mentions[u.of.ImportPath], u.name)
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
