//go:build !unix

package atomicfile

import "os"

// replace writes in place, since a rename is not atomic here either.
func replace(path string, data []byte) error { return os.WriteFile(path, data, 0o644) }
