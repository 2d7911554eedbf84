package library

import (
	"slices"
	"strings"
)

var testLibraries = []string{
	"testing", "github.com/onsi/ginkgo", "github.com/onsi/gomega", "github.com/stretchr/testify",
	"github.com/golang/mock", "go.uber.org/mock", runtimeRoot + "/pkg/envtest", "sigs.k8s.io/e2e-framework",
}

var testFolders = []string{
	"test", "tests", "e2e", "testing", "testutil", "testutils", "testhelper", "testhelpers", "fake", "fakes", "mock", "mocks",
}

// IsTestLibrary reports whether a file that imports the package is test code.
func IsTestLibrary(path string) bool {
	return slices.ContainsFunc(testLibraries, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

// IsTestPackage reports whether a package, by its path within its module, holds test helpers.
func IsTestPackage(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(folder string) bool { return slices.Contains(testFolders, folder) })
}
