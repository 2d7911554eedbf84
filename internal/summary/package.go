// Package summary is the plain-data form of a first-party package: all that the checks see of it.
// It holds no token.Pos, no go/types object and no absolute path, so it can be cached and shared.
package summary

import (
	"bytes"
	"encoding/gob"

	"github.com/opvet/opvet/internal/directive"
)

// Pos is a place in first-party source. The zero value is no place.
type Pos struct {
	Pkg       string // import path
	File      string // base name
	Line, Col int
}

// Package is the summary of one package. It is not changed once built.
type Package struct {
	Path, Name, Module string
	Imports            []string // first-party direct imports, sorted
	Directives         []directive.Directive
}

// Encode returns the same bytes for the same summary.
func (p *Package) Encode() []byte {
	var b bytes.Buffer
	_ = gob.NewEncoder(&b).Encode(p)
	return b.Bytes()
}

// Decode reverses Encode.
func Decode(data []byte) (*Package, error) {
	p := new(Package)
	return p, gob.NewDecoder(bytes.NewReader(data)).Decode(p)
}
