package cache

import (
	"crypto/sha256"
	"io"
	"os"
	"runtime"
	"sync"
)

var digesting sync.Mutex

// executable digests the running program. That takes longer than a warm run should, so the digest
// is kept under the file's stamp.
func (c *Cache) executable() (Key, error) {
	path, err := os.Executable()
	if runtime.GOOS == "linux" {
		// This stays the running program even if a new one is installed meanwhile.
		path, err = "/proc/self/exe", nil
	}
	if err != nil {
		return Key{}, err
	}
	// Of two that open the cache at once, the second finds the digest of the first.
	digesting.Lock()
	defer digesting.Unlock()
	stamp := NewHash().Text("executable").Key(StampOf(path).Key).Sum()
	if known, ok := c.Get(stamp); ok && len(known) == len(Key{}) {
		return Key(known), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = file.Close() }()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return Key{}, err
	}
	c.Put(stamp, digest.Sum(nil))
	return Key(digest.Sum(nil)), nil
}
