package config

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/yamlfile"
)

// MaxSize is the size in bytes of the largest file that Load reads.
const MaxSize = 256 << 10

// Load reads a settings file. known are all of opvet's checks.
func Load(path string, known []*check.Check) (*Config, error) {
	data, err := yamlfile.Read(path, MaxSize)
	if err != nil {
		return nil, yamlfile.InFile(path, err)
	}
	config, err := parse(data, known)
	if err != nil {
		return nil, yamlfile.InFile(path, err)
	}
	if err := config.readModels(path); err != nil {
		return nil, err
	}
	config.Path, err = filepath.Abs(path)
	return config, err
}

// Discover loads the .opvet.yml or .opvet.yaml in dir, or else in the nearest folder above it.
// Without one it returns the defaults.
func Discover(dir string, known []*check.Check) (*Config, error) {
	path, err := Find(dir)
	if err != nil {
		return nil, err
	}
	if path == "" {
		return &Config{}, nil
	}
	return Load(path, known)
}

// Find returns the path of the file that Discover would load, or "".
func Find(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for {
		yml, yaml := filepath.Join(dir, ".opvet.yml"), filepath.Join(dir, ".opvet.yaml")
		switch {
		case exists(yml) && exists(yaml):
			return "", fmt.Errorf("%s has both .opvet.yml and .opvet.yaml; keep one", dir)
		case exists(yml):
			return yml, nil
		case exists(yaml):
			return yaml, nil
		case filepath.Dir(dir) == dir:
			return "", nil
		}
		dir = filepath.Dir(dir)
	}
}

// exists counts a broken link, so that Load reports it instead of the defaults applying in silence.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
