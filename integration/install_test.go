package integration

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// checkInstalled requires that an installed opvet knows its version and agrees with the checkout's.
func checkInstalled(t *testing.T, opvet, version string) {
	t.Helper()
	s := operator(t)
	told := s.expect(0, opvet, "version").stdout
	assert.Contains(t, told, version)
	assert.Contains(t, told, runtime.Version())
	assert.Equal(t, standalone(operator(t), project(t, "bin/opvet")), standalone(s, opvet))

	repair(s)
	assert.Empty(t, s.expect(0, opvet).stdout)
}

func TestGoInstallFromGit(t *testing.T) {
	s := newShell(t)
	s.with(
		"GOBIN="+s.dir,
		"GOPRIVATE=github.com/opvet/opvet",
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+published(t)+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://github.com/opvet/opvet",
		// The made-up release must not enter the user's module cache, which serves the dependencies.
		"GOMODCACHE="+t.TempDir(),
		"GOFLAGS=-modcacherw",
		"GOPROXY=file://"+s.goEnv("GOMODCACHE")+"/cache/download,"+s.goEnv("GOPROXY"),
	).expect(0, "go", "install", "github.com/opvet/opvet/cmd/opvet@"+release)

	checkInstalled(t, filepath.Join(s.dir, "opvet"), release)
}

func TestArchives(t *testing.T) {
	dist := project(t, "dist")
	checksums := readFile(t, filepath.Join(dist, "checksums.txt"))
	for _, platform := range []string{"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64"} {
		t.Run(platform, func(t *testing.T) {
			archives, err := filepath.Glob(filepath.Join(dist, "opvet_*_"+platform+".tar.gz"))
			require.NoError(t, err)
			require.Len(t, archives, 1)
			name := filepath.Base(archives[0])
			assert.Contains(t, checksums, fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(readFile(t, archives[0]))), name))

			s := newShell(t)
			s.expect(0, "tar", "-xzf", archives[0], "opvet")
			opvet := filepath.Join(s.dir, "opvet")
			info, err := buildinfo.ReadFile(opvet)
			require.NoError(t, err)
			goos, goarch, _ := strings.Cut(platform, "_")
			assert.Subset(t, info.Settings, []debug.BuildSetting{{Key: "GOOS", Value: goos}, {Key: "GOARCH", Value: goarch}})

			if goos == runtime.GOOS && goarch == runtime.GOARCH {
				checkInstalled(t, opvet, strings.TrimSuffix(strings.TrimPrefix(name, "opvet_"), "_"+platform+".tar.gz"))
			}
		})
	}
}
