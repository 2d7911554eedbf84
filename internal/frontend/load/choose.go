package load

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/opvet/opvet/internal/frontend/apigroup"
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
// A type always comes with all its methods, so a summary does not depend on what else is chosen.
func (l *loader) choose(n *node) {
	if n.stale {
		for _, imported := range n.imports {
			imported.want(apigroup.Names...)
		}
		listed := func(written string) bool { return n.lookup(written) != nil }
		for i, file := range n.sources {
			l.outlineOf(n).Uses(i, asText(file.text), listed, func(ref outline.Ref) { n.lookup(ref.Path).want(ref.Name) })
		}
		return
	}
	if n.wanted == nil || n.ImportPath == "unsafe" {
		return
	}
	n.chosen = l.outlineOf(n).Select(slices.Collect(maps.Keys(n.wanted)), l.groups.trim, func(ref outline.Ref) {
		if imported := n.lookup(ref.Path); imported != nil {
			imported.want(ref.Name)
		}
	})
	n.outline = nil
}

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
	switch {
	case n.outline != nil:
	case n.FirstParty():
		n.outline = outline.New()
		for _, file := range n.sources {
			n.outline.Add(asText(file.text), n.nameOf)
		}
	default:
		// The key holds nothing of the importing module, so all that use this version share the entry.
		h := cache.NewHash().Text("outline").Key(n.Stamp.Key).Text(n.GoFiles...).Text(n.CgoFiles...)
		for _, imported := range n.imports {
			h.Text(imported.Name)
		}
		key := h.Sum()
		if n.outline = l.session.outline(n, key); n.outline == nil && l.outlineDependency(n, key) {
			l.session.keepOutline(n, key)
		}
	}
	return n.outline
}

// buffers spare the collector the tens of megabytes of source of which only outlines are kept.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (l *loader) outlineDependency(n *node, key cache.Key) (ok bool) {
	n.outline = outline.New()
	if data, ok := l.cache.Get(key); ok {
		for file := range strings.SplitSeq(asText(data), fileSeparator) {
			n.outline.Add(file, n.nameOf)
		}
		return true
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	for _, path := range n.Files() {
		if err := l.tool.Overlay.ReadInto(buffer, path); err != nil {
			n.fail("%v", err)
			return false
		}
		n.outline.Add(asText(buffer.Bytes()), n.nameOf)
	}
	if l.cache != nil {
		l.cache.Put(key, []byte(strings.Join(n.outline.Sources(), fileSeparator)))
	}
	return true
}

// asText spares a copy of each file that is read. Nothing writes to those bytes while it is in use.
func asText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
