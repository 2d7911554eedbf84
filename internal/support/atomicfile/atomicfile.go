// Package atomicfile replaces a file so that it is at all times either whole and old or whole and new.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write creates or replaces the file at path. It keeps the file's owner and permissions, and writes through
// a symbolic link instead of replacing it.
func Write(path string, data []byte) error {
	if err := CheckWritable(path); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := replace(path, data); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// CheckWritable refuses what a rename would replace although an ordinary write could not.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: its folder does not exist", path)
		}
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is not a regular file", path)
	case info.Mode().Perm()&0o222 == 0:
		return fmt.Errorf("cannot write %s: it is read-only", path)
	}
	return nil
}
