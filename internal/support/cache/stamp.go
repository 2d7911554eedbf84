package cache

import (
	"crypto/rand"
	"time"
)

// Stamp stands for the content of files that are too many to read on every run.
type Stamp struct {
	// Key changes whenever one of the files is written, replaced, created or removed.
	Key Key
	// Settled is the time from which the files have been as Key says.
	Settled time.Time
}

type status struct {
	size, inode       int64
	modified, changed time.Time
}

// StampOf stamps files or directories, which need not exist.
func StampOf(paths ...string) Stamp {
	var stamp Stamp
	now := time.Now()
	h := NewHash()
	for _, path := range paths {
		s, err := stat(path)
		if err != nil {
			h.Text(path, "absent")
			continue
		}
		h.Text(path).Numbers(s.size, s.inode, s.modified.UnixNano(), s.changed.UnixNano())
		if settled := s.changed.Add(tick(s.changed)); settled.After(stamp.Settled) {
			stamp.Settled = settled
		}
	}
	if stamp.Settled.After(now) {
		// A second write within the same tick would leave no trace, so this stamp matches no other.
		h.Text(rand.Text())
	}
	stamp.Key = h.Sum()
	return stamp
}

// tick bounds the resolution of the clock that a file's time came from.
func tick(t time.Time) time.Duration {
	if t.Nanosecond() == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}
