package load

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"

	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/cache"
	"github.com/opvet/opvet/internal/support/directive"
)

// header is the first line of a cache entry, and all that a run with nothing to do needs. The
// encoded summary follows, unless the package is a dependency that is not read.
type header struct {
	Digest     cache.Key
	Parts      parts
	Name       string
	Imports    []string
	Directives []directive.Directive
	Mentions   map[string][]string
	Handed     bool
}

// remember makes s, which may be nil, the result for n.
func (l *loader) remember(n *node, key cache.Key, s *summary.Package) {
	h := header{Mentions: n.mentions, Handed: n.handed}
	var encoded []byte
	if s != nil {
		encoded = s.Encode()
		h.Digest, h.Name, h.Imports, h.Directives = cache.NewHash().Bytes(encoded).Sum(), s.Name, s.Imports, s.Directives
		h.Parts = partsOf(s, h.Digest)
		n.result = h.describe(len(encoded), func() *summary.Package { return s })
	}
	if line, err := json.Marshal(h); err == nil {
		l.cache.Put(key, slices.Concat(line, []byte("\n"), encoded))
	}
}

// recallEntry reports whether remember was called with the key, and does to n what that did.
func (l *loader) recallEntry(n *node, key cache.Key) bool {
	data, _ := l.cache.Get(key)
	line, encoded, _ := bytes.Cut(data, []byte("\n"))
	var h header
	if json.Unmarshal(line, &h) != nil {
		return false
	}
	if n.mentions, n.handed = h.Mentions, h.Handed; len(encoded) > 0 {
		n.result = h.describe(len(encoded), sync.OnceValue(func() *summary.Package {
			s, err := summary.Decode(encoded)
			if err != nil {
				panic(err) // this build wrote it, and its checksum is right
			}
			return s
		}))
	}
	return true
}

func (h header) describe(size int, s func() *summary.Package) *Package {
	return &Package{
		Name: h.Name, Imports: h.Imports, Directives: h.Directives,
		Digest: h.Digest, Size: size, parts: h.Parts, summary: s,
	}
}
