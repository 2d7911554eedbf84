package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
)

// Key is a digest of everything that a result depends on.
type Key [sha256.Size]byte

// KeyOf digests a few strings.
func KeyOf(parts ...string) Key { return NewHash().Text(parts...).Sum() }

// Hash builds a Key. It keeps parts apart: "ab", "c" differs from "a", "bc".
type Hash struct {
	state  hash.Hash
	buffer []byte
}

// NewHash returns an empty Hash.
func NewHash() *Hash { return &Hash{state: sha256.New()} }

// Text adds strings.
func (h *Hash) Text(parts ...string) *Hash {
	for _, part := range parts {
		h.buffer = append(binary.AppendUvarint(h.buffer[:0], uint64(len(part))), part...)
		h.state.Write(h.buffer)
	}
	return h
}

// Bytes adds data.
func (h *Hash) Bytes(data []byte) *Hash {
	h.Numbers(int64(len(data))).state.Write(data)
	return h
}

// Numbers adds integers.
func (h *Hash) Numbers(numbers ...int64) *Hash {
	h.buffer = h.buffer[:0]
	for _, number := range numbers {
		h.buffer = binary.AppendVarint(h.buffer, number)
	}
	h.state.Write(h.buffer)
	return h
}

// Key adds another key.
func (h *Hash) Key(key Key) *Hash { return h.Bytes(key[:]) }

// Sum returns the key of what was added.
func (h *Hash) Sum() Key { return Key(h.state.Sum(nil)) }
