package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	maxSize       = 1 << 30
	maxAge        = 7 * 24 * time.Hour
	maxWriteTime  = time.Hour // a temporary file older than this was left by a killed run
	touchInterval = time.Hour
	trimInterval  = 10 * time.Minute
	trimMarker    = "opvet.trimmed"
)

// ownFile keeps Trim off other files, should OPVET_CACHE name a directory that holds any.
var ownFile = regexp.MustCompile(`^[0-9a-f]{64}(\.[0-9]+\.tmp)?$`)

// Trim removes the entries that were used longest ago. It is cheap to call after every run.
func (c *Cache) Trim() {
	if c == nil || !c.wrote.Load() {
		return
	}
	marker := filepath.Join(c.dir, trimMarker)
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	// Trim even if this fails: the disk may be full.
	_ = os.WriteFile(marker, []byte("It is safe to delete opvet's cache at any time.\n"), 0o666)
	c.trim(maxSize)
}

func (c *Cache) trim(limit int64) {
	var entries []fs.FileInfo
	for _, digit := range "0123456789abcdef" {
		files, _ := os.ReadDir(filepath.Join(c.dir, string(digit)))
		for _, file := range files {
			if info, err := file.Info(); err == nil && ownFile.MatchString(file.Name()) {
				entries = append(entries, info)
			}
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, entry := range entries {
		name, age := entry.Name(), time.Since(entry.ModTime())
		size += entry.Size()
		if size > limit || age > maxAge || age > maxWriteTime && strings.HasSuffix(name, ".tmp") {
			_ = os.Remove(filepath.Join(c.dir, name[:1], name))
		}
	}
}
