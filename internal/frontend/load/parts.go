package load

import (
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/cache"
)

// parts stands for a summary in the keys of its importers, which may not have all its helpers.
type parts struct {
	Usage program.Usage
	// Helpers are in the order of the summary, and Rest is the digest of all else.
	Helpers []helper
	Rest    cache.Key
}

type helper struct {
	Name string
	// After is how many other functions come before it.
	After  int64
	Digest cache.Key
}

func partsOf(s *summary.Package, whole cache.Key) parts {
	p := parts{Usage: program.UsageOf(s), Rest: whole}
	if len(p.Usage.Helpers) == 0 {
		return p
	}
	var rest []*summary.Func
	for _, f := range s.Funcs {
		if _, isHelper := p.Usage.Helpers[f.Name]; isHelper {
			alone := &summary.Package{Funcs: []*summary.Func{f}}
			p.Helpers = append(p.Helpers, helper{f.Name, int64(len(rest)), cache.NewHash().Bytes(alone.Encode()).Sum()})
		} else {
			rest = append(rest, f)
		}
	}
	p.Rest = cache.NewHash().Bytes(s.EncodeWith(rest)).Sum()
	return p
}

// UnitDigest stands for all that the program of a package and its imports, direct or not, has of their summaries.
func UnitDigest(root *Package, imports []*Package) cache.Key {
	usages := make([]program.Usage, len(imports))
	for i, p := range imports {
		usages[i] = p.parts.Usage
	}
	h, unused := cache.NewHash().Key(root.Digest), program.Unused(root.parts.Usage, usages)
	for _, p := range imports {
		h.Key(p.parts.Rest)
		for _, f := range p.parts.Helpers {
			if !unused[f.Name] {
				h.Key(f.Digest).Numbers(f.After)
			}
		}
	}
	return h.Sum()
}
