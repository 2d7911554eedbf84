package adapter

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/directive"
)

// sources finds the files that summaries name by import path and base name. Files of other packages
// are read and added to the driver's FileSet, which is how a diagnostic comes to lie in them.
type sources struct {
	fset *token.FileSet
	// The package under analysis is the landmark from which others are found.
	path, module, dir string

	mu    sync.Mutex
	dirs  map[string]string      // by import path
	files map[string]*token.File // by absolute name
}

func newSources(pass *analysis.Pass, files []*ast.File) *sources {
	s := &sources{
		fset:   pass.Fset,
		path:   pass.Pkg.Path(),
		module: modulePath(pass),
		dir:    filepath.Dir(directive.Position(pass.Fset, sourceFile(pass.Fset, files).Package).Filename),
		files:  map[string]*token.File{},
	}
	s.dirs = map[string]string{s.path: s.dir}
	for _, file := range files {
		parsed := pass.Fset.File(file.Package)
		s.files[parsed.Name()] = parsed
	}
	return s
}

// sourceFile picks a file that the user wrote. cgo adds files of its own, in a temporary folder.
func sourceFile(fset *token.FileSet, files []*ast.File) *ast.File {
	for _, file := range files {
		name := filepath.Base(directive.Position(fset, file.Package).Filename)
		if strings.HasSuffix(name, ".go") && !strings.HasPrefix(name, "_cgo_") {
			return file
		}
	}
	return files[0]
}

func (s *sources) pos(home *summary.Package, at summary.Pos) (token.Pos, error) {
	file, err := s.file(home, at.File)
	if err != nil {
		return token.NoPos, err
	}
	if at.Line >= 1 && at.Line <= file.LineCount() {
		pos := file.LineStart(at.Line) + token.Pos(max(at.Col, 1)-1)
		if int(pos) <= file.Base()+file.Size() {
			return pos, nil
		}
	}
	return token.NoPos, fmt.Errorf("%s has no line %d, column %d", at.File, at.Line, at.Col)
}

func (s *sources) file(home *summary.Package, base string) (*token.File, error) {
	dir, err := s.packageDir(home)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	name := filepath.Join(dir, base)
	if s.files[name] == nil {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		s.files[name] = s.fset.AddFile(name, -1, len(content))
		s.files[name].SetLinesForContent(content)
	}
	return s.files[name], nil
}

func (s *sources) packageDir(p *summary.Package) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if dir, ok := s.dirs[p.Path]; ok {
		return dir, nil
	}
	if p.Module == s.module {
		return filepath.Join(rootDir(s.dir, s.path, s.module), strings.TrimPrefix(p.Path, p.Module)), nil
	}
	// Only the go command knows where go.work or a replace line puts another module.
	list := exec.Command("go", "list", "-e", "-find", "-f", "{{.Dir}}", "--", p.Path)
	list.Dir = s.dir
	out, err := list.Output()
	dir := strings.TrimSpace(string(out))
	if err != nil || dir == "" {
		return "", fmt.Errorf("go list did not find %s: %w", p.Path, cmp.Or(err, os.ErrNotExist))
	}
	s.dirs[p.Path] = dir
	return dir, nil
}

// moduleDir is for a package in which a position has been found.
func (s *sources) moduleDir(p *summary.Package) string {
	dir, _ := s.packageDir(p)
	return rootDir(dir, p.Path, p.Module)
}

// rootDir climbs from a package's folder to that of its module.
func rootDir(dir, path, module string) string {
	return filepath.Join(dir, strings.Repeat("../", strings.Count(strings.TrimPrefix(path, module), "/")))
}
