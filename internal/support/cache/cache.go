// Package cache keeps results between runs. It is only ever a short cut: an entry that cannot be
// read or trusted is a miss, and one that cannot be written is forgotten.
package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"
)

// Cache is safe for use by many goroutines and processes. A nil Cache holds nothing.
type Cache struct {
	dir   string
	build Key
	wrote atomic.Bool
}

// Open returns the cache that OPVET_CACHE names, by default in the user's cache directory, or nil if
// it is off. Entries are seen only by the same build, which is the running executable if empty.
func Open(build string) *Cache {
	dir := os.Getenv("OPVET_CACHE")
	if dir == "off" {
		return nil
	}
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "opvet")
	}
	c := &Cache{dir: dir}
	if build != "" {
		c.build = KeyOf(build)
		return c
	}
	executable, err := c.executable()
	if err != nil {
		return nil
	}
	c.build = executable
	return c
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers the name too, so that a whole entry under another's name is refused.
func checksum(path string, data []byte) []byte {
	sum := crc32.Update(crc32.Checksum([]byte(filepath.Base(path)), castagnoli), castagnoli, data)
	return binary.BigEndian.AppendUint32(nil, sum)
}

func (c *Cache) path(key Key) string {
	salted := NewHash().Key(c.build).Key(key).Sum()
	name := hex.EncodeToString(salted[:])
	return filepath.Join(c.dir, name[:1], name)
}

// Get returns what Put stored.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	path := c.path(key)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxSize {
		return nil, false
	}
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < crc32.Size {
		return nil, false
	}
	sum, data := entry[:crc32.Size], entry[crc32.Size:]
	if !bytes.Equal(sum, checksum(path, data)) {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchInterval {
		_ = os.Chtimes(path, now, now)
	}
	return data, true
}

// Put stores data. It does not sync: the checksum catches what a crash leaves behind.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil {
		return
	}
	c.wrote.Store(true)
	path := c.path(key)
	if os.MkdirAll(filepath.Dir(path), 0o777) != nil {
		return
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return
	}
	_, err = file.Write(append(checksum(path, data), data...))
	if errors.Join(err, file.Close()) != nil || os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
	}
}

// GetValue returns what PutValue stored.
func GetValue[T any](c *Cache, key Key) (T, bool) {
	var value T
	data, ok := c.Get(key)
	ok = ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&value) == nil
	return value, ok
}

// PutValue stores the exported fields of value.
func (c *Cache) PutValue(key Key, value any) {
	var data bytes.Buffer
	if c != nil && gob.NewEncoder(&data).Encode(value) == nil {
		c.Put(key, data.Bytes())
	}
}
