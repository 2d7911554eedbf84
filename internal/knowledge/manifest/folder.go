package manifest

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	testFolders = []string{"testdata", "test", "tests", "e2e", "third_party"}
	// release matches the version number in the path of a copy that is kept from a release.
	release = regexp.MustCompile(`\d+\.\d+\.\d+`)
)

func isForTests(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains(testFolders, folder)
	})
}

// isForAnother reports whether a file lies in the folder of another program than the given one.
func (m *Module) isForAnother(file, program string) bool {
	home := m.programAround(file)
	return home != "" && !strings.HasPrefix(program+"/", home+"/")
}

// programAround returns the nearest folder above a file, short of the module's root, that is a main
// package; "" if there is none. A manifest in it is that program's.
func (m *Module) programAround(file string) string {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		isMain, known := m.mains.Load(dir)
		if !known {
			isMain = m.isMainPackage(dir)
			m.mains.Store(dir, isMain)
		}
		if isMain.(bool) {
			return dir
		}
	}
	return ""
}

func (m *Module) isMainPackage(dir string) (isMain bool) {
	entries, _ := fs.ReadDir(m.FS, dir)
	for _, entry := range entries {
		if name := entry.Name(); path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			source, _ := fs.ReadFile(m.FS, path.Join(dir, name))
			file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.PackageClauseOnly)
			if isMain = err == nil && file.Name.Name == "main"; !isMain {
				return false
			}
		}
	}
	return isMain
}

// HasProxy reports whether the program in a folder may have kube-rbac-proxy or the like in its Pod.
func (m *Module) HasProxy(program string) bool {
	return slices.ContainsFunc(m.documents(), func(d document) bool {
		return d.HasProxy && !isForTests(d.File) && !release.MatchString(d.File) && !m.isForAnother(d.File, program)
	})
}
