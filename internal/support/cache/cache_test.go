package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func open(t *testing.T) *Cache {
	t.Setenv("OPVET_CACHE", t.TempDir())
	return Open("build")
}

func has(c *Cache, key Key) bool {
	_, ok := c.Get(key)
	return ok
}

func TestEntriesBelongToOneBuild(t *testing.T) {
	key := KeyOf("key")
	open(t).PutValue(key, []string{"value"})
	value, ok := GetValue[[]string](Open("build"), key)
	assert.True(t, ok)
	assert.Equal(t, []string{"value"}, value)
	assert.False(t, has(Open("another build"), key))
	assert.False(t, has(Open(""), key))

	Open("").Put(key, nil)
	assert.True(t, has(Open(""), key))
}

func TestLocation(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("OPVET_CACHE", "")
	base, err := os.UserCacheDir()
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(base, "opvet"), Open("build").dir)

	t.Setenv("OPVET_CACHE", "off")
	off := Open("build")
	off.Put(KeyOf(), []byte("value"))
	off.Trim()
	assert.False(t, has(off, KeyOf()))
	assert.NoDirExists(t, "off")
}

func TestKeysKeepPartsApart(t *testing.T) {
	assert.NotEqual(t, KeyOf("ab", "c"), KeyOf("a", "bc"))
	assert.NotEqual(t, KeyOf("a"), KeyOf("a", ""))
}

func TestAnyDamageIsAMiss(t *testing.T) {
	c, key, other := open(t), KeyOf("key"), KeyOf("other")
	c.Put(key, []byte("a value"))
	whole, err := os.ReadFile(c.path(key))
	require.NoError(t, err)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped, make([]byte, i)} {
			require.NoError(t, os.WriteFile(c.path(key), damaged, 0o600))
			assert.False(t, has(c, key), "%q", damaged)
		}
	}
	c.Put(other, []byte("another value"))
	require.NoError(t, os.Rename(c.path(other), c.path(key)))
	assert.False(t, has(c, key))
}

func TestReadersSeeOnlyWholeEntries(t *testing.T) {
	c, key := open(t), KeyOf("key")
	var all sync.WaitGroup
	for writer := range byte(4) {
		all.Go(func() {
			for range 20 {
				c.Put(key, bytes.Repeat([]byte{writer}, 1<<16))
				if data, ok := c.Get(key); assert.True(t, ok) {
					assert.Equal(t, 1<<16, bytes.Count(data, data[:1]))
				}
			}
		})
	}
	all.Wait()
}

func age(t *testing.T, path string, by time.Duration) {
	then := time.Now().Add(-by)
	require.NoError(t, os.Chtimes(path, then, then))
}

func TestTrimRemovesOnlyItsOwnOldFiles(t *testing.T) {
	c := open(t)
	old, used := KeyOf("old"), KeyOf("used")
	c.Put(old, nil)
	c.Put(used, nil)
	abandoned, inFlight, foreign := c.path(old)+".1.tmp", c.path(old)+".2.tmp", filepath.Join(filepath.Dir(c.path(old)), "notes.txt")
	for _, path := range []string{abandoned, inFlight, foreign} {
		require.NoError(t, os.WriteFile(path, nil, 0o600))
	}
	for _, path := range []string{c.path(old), c.path(used), foreign} {
		age(t, path, 2*maxAge)
	}
	age(t, abandoned, 2*maxWriteTime)
	require.True(t, has(c, used))

	c.Trim()
	assert.False(t, has(c, old))
	assert.True(t, has(c, used))
	assert.NoFileExists(t, abandoned)
	assert.FileExists(t, inFlight)
	assert.FileExists(t, foreign)
}

func TestTrimKeepsTheLatestWithinTheLimit(t *testing.T) {
	c := open(t)
	for i := range 10 {
		c.Put(KeyOf(strconv.Itoa(i)), make([]byte, 1000))
		age(t, c.path(KeyOf(strconv.Itoa(i))), time.Duration(i)*time.Minute)
	}
	c.trim(3500)
	for i := range 10 {
		assert.Equal(t, i < 3, has(c, KeyOf(strconv.Itoa(i))), i)
	}
}

func TestStampSeesAnEditThatKeepsSizeAndTime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	settledWith := func(text string) Key {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		require.NoError(t, os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)))
		time.Sleep(time.Until(StampOf(path).Settled))
		return StampOf(path).Key
	}
	absent := StampOf(path).Key
	first := settledWith("one")
	assert.NotEqual(t, absent, first)
	assert.Equal(t, first, StampOf(path).Key)
	assert.NotEqual(t, first, settledWith("two"))
}
