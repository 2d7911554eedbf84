package load

import (
	"bytes"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/frontend/load/outline"
	"github.com/opvet/opvet/internal/support/cache"
)

// markStale marks and counts the first-party packages that still need a summary.
func (l *loader) markStale() int {
	count := 0
	for _, n := range l.nodes {
		if n.stale = len(n.sources) > 0 && n.result == nil && !n.broken() && !n.testOnly; n.stale {
			count++
		}
	}
	return count
}

// choose picks the declarations of n that its importers need, and passes on what those need in turn.
// A stale package sees all that its direct imports export, as it would under go vet, so its summary
// does not depend on which other packages happen to be stale.
func (l *loader) choose(n *node) {
	if n.stale {
		for _, imported := range n.imports {
			imported.want(everything)
		}
		return
	}
	if n.wanted == nil || n.ImportPath == "unsafe" {
		return
	}
	o := l.outlineOf(n)
	names := slices.Collect(maps.Keys(n.wanted))
	if n.wanted[everything] {
		names = append(names, slices.DeleteFunc(o.Names(), func(name string) bool { return !token.IsExported(name) && !n.FirstParty() })...)
	}
	n.chosen = o.Select(names, func(ref outline.Ref) {
		if imported := n.lookup(ref.Path); imported != nil {
			imported.want(ref.Name)
		}
	})
	n.outline = nil
}

const everything = "*"

func (n *node) want(names ...string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.wanted == nil {
		n.wanted = map[string]bool{}
	}
	for _, name := range names {
		if !n.wanted[name] {
			n.wanted[strings.Clone(name)] = true
		}
	}
}

// fileSeparator divides the files of a cached outline. Go source never holds it.
const fileSeparator = "\x00"

func (l *loader) outlineOf(n *node) *outline.Outline {
	n.outlining.Lock()
	defer n.outlining.Unlock()
	if n.outline != nil {
		return n.outline
	}
	n.outline = outline.New(n.nameOf)
	if n.FirstParty() {
		for _, file := range n.sources {
			n.outline.Add(string(file.text))
		}
		return n.outline
	}
	// The key holds nothing of the importing module, so all that use this version share the entry.
	h := cache.NewHash().Text("outline").Key(n.Stamp.Key).Text(n.GoFiles...).Text(n.CgoFiles...)
	for _, imported := range n.imports {
		h.Text(imported.Name)
	}
	key := h.Sum()
	if data, ok := l.cache.Get(key); ok {
		for file := range bytes.SplitSeq(data, []byte(fileSeparator)) {
			n.outline.Add(string(file))
		}
		return n.outline
	}
	for _, path := range n.Files() {
		text, err := l.tool.Overlay.ReadFile(path)
		if err != nil {
			n.fail("%v", err)
			return n.outline
		}
		n.outline.Add(string(text))
	}
	if l.cache != nil {
		l.cache.Put(key, []byte(strings.Join(n.outline.Sources(), fileSeparator)))
	}
	return n.outline
}
