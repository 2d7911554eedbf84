//go:build unix

package cache

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// stat reads the time of the last status change, which, unlike the modification time, no tool can set back.
func stat(path string) (status, error) {
	var s unix.Stat_t
	err := unix.Stat(path, &s)
	for errors.Is(err, unix.EINTR) {
		err = unix.Stat(path, &s)
	}
	return status{size: s.Size, inode: int64(s.Ino), modified: time.Unix(s.Mtim.Unix()), changed: time.Unix(s.Ctim.Unix())}, err
}
