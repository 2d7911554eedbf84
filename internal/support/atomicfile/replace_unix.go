//go:build unix

package atomicfile

import (
	"os"
	"syscall"

	"github.com/google/renameio/v2"
)

func replace(path string, data []byte) error {
	next, err := renameio.NewPendingFile(path, renameio.WithPermissions(0o644), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = next.Cleanup() }()
	if info, err := os.Stat(path); err == nil {
		// Only root may give a file away. Others can still keep a group that they belong to.
		if old := info.Sys().(*syscall.Stat_t); next.Chown(int(old.Uid), int(old.Gid)) != nil {
			_ = next.Chown(-1, int(old.Gid))
		}
	}
	if _, err := next.Write(data); err != nil {
		return err
	}
	return next.CloseAtomicallyReplace()
}
