//go:build !unix

package cache

import "os"

func stat(path string) (status, error) {
	info, err := os.Stat(path)
	if err != nil {
		return status{}, err
	}
	return status{size: info.Size(), modified: info.ModTime(), changed: info.ModTime()}, nil
}
