package load

import (
	"path/filepath"
	"strconv"
	"sync"

	"github.com/opvet/opvet/internal/frontend/load/outline"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/cache"
)

// recall works out a package's keys, and takes its summary from the cache if it is there.
//
// A summary depends on the package's own text and on what it sees of its imports: all their types,
// variables and constants, and the functions that it names. So it outlives any change to the body
// of an imported function, and the arrival of a new one.
func (l *loader) recall(n *node) {
	if !n.FirstParty() {
		h := cache.NewHash().Text(n.ImportPath, library.Digest()).Key(n.Stamp.Key).Text(n.GoFiles...).Text(n.CgoFiles...)
		for _, imported := range n.imports {
			// A dependency may import first-party code, and name any function of it.
			h.Key(imported.surface).Key(imported.key)
		}
		n.surface = h.Sum()
		return
	}
	surface := newDigest()
	surface.Text(n.ImportPath, n.Name)
	for decl := range l.outlineOf(n).Decls() {
		if !decl.Function {
			surface.decl(n, decl)
		}
	}
	n.surface = surface.Sum()

	key := newDigest()
	key.Text("summary", l.tool.Env["GOOS"], l.tool.Env["GOARCH"], n.ImportPath, n.Module.Path, n.Module.GoVersion)
	key.Text(library.Digest()) // the models say which functions never return
	for _, file := range n.sources {
		key.Text(filepath.Base(file.path)).Bytes(file.text)
	}
	names := sync.OnceValue(func() []string { return exportedWords(n.sources) })
	for _, imported := range n.imports {
		key.Text(strconv.FormatBool(imported.FirstParty())).Key(imported.surface)
		if imported.FirstParty() {
			for _, name := range names() {
				key.function(imported, name)
			}
		}
	}
	n.key = key.Sum()
	if !n.testOnly {
		l.recallEntry(n, n.key)
	}
}

// digest hashes declarations together with all that their types depend on.
type digest struct {
	*cache.Hash
	packages map[*node]int
	seen     map[*outline.Decl]bool
}

func newDigest() digest { return digest{cache.NewHash(), map[*node]int{}, map[*outline.Decl]bool{}} }

func (d digest) decl(n *node, decl *outline.Decl) {
	d.Text(decl.Text)
	n.outline.Refs(decl, func(ref outline.Ref) {
		owner := n
		if ref.Path != "" {
			if owner = n.lookup(ref.Path); owner == nil {
				return
			}
			if d.packages[owner] == 0 {
				d.packages[owner] = len(d.packages) + 1
				d.Key(owner.surface)
			}
			d.Numbers(int64(d.packages[owner]))
		}
		d.function(owner, ref.Name)
	})
}

func (d digest) function(n *node, name string) {
	if !n.FirstParty() || n.outline == nil {
		return
	}
	for _, decl := range n.outline.Lookup(name) {
		if decl.Function && !d.seen[decl] {
			d.seen[decl] = true
			d.decl(n, decl)
		}
	}
}

func exportedWords(sources []source) []string {
	words := map[string]bool{}
	var inOrder []string
	for _, file := range sources {
		for word := range outline.ExportedWords(asText(file.text)) {
			if !words[word] {
				words[word] = true
				inOrder = append(inOrder, word)
			}
		}
	}
	return inOrder
}
