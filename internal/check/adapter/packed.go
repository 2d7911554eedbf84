package adapter

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"sync"

	"github.com/opvet/opvet/internal/summary"
)

// packedSummary is a summary on its way between packages. It is relayed as it is, and unpacked only
// when a check needs it. A driver that keeps facts in memory hands every importer the same pointer,
// so there a summary is decoded once at most.
type packedSummary struct {
	Path       string
	Compressed []byte

	once    sync.Once
	summary *summary.Package
	err     error
}

func pack(p *summary.Package) *packedSummary {
	// The level is valid and the writer is a buffer, so nothing here can fail.
	var compressed bytes.Buffer
	w, _ := flate.NewWriter(&compressed, flate.BestSpeed)
	_, _ = w.Write(p.Encode())
	_ = w.Close()
	return &packedSummary{Path: p.Path, Compressed: compressed.Bytes(), summary: p}
}

func (p *packedSummary) unpack() (*summary.Package, error) {
	p.once.Do(func() {
		if p.summary != nil {
			return
		}
		data, err := io.ReadAll(flate.NewReader(bytes.NewReader(p.Compressed)))
		if err == nil {
			p.summary, err = summary.Decode(data)
		}
		if err != nil {
			p.summary, p.err = nil, fmt.Errorf("the cached summary of %s is damaged: %w", p.Path, err)
		}
	})
	return p.summary, p.err
}
