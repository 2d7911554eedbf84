package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/opvet/opvet/internal/frontend/apigroup"
)

// keptTypes is what a type-check of a package's declarations was given, and what it gave.
type keptTypes struct {
	name    string
	chosen  []string
	imports []*types.Package

	files []*token.File
	types *types.Package
	group *apigroup.Group
}

// fileSet returns a set that has the files of the kept types, and so gives no other file their positions.
func (s *Session) fileSet(arch string) *token.FileSet {
	fset := token.NewFileSet()
	if s == nil {
		return fset
	}
	if arch != s.arch {
		s.types.Clear()
		s.arch = arch
	}
	for _, kept := range s.types.Range {
		fset.AddExistingFiles(kept.(*keptTypes).files...)
	}
	return fset
}

// recallTypes gives n the types of an earlier load, if the same text was checked against the same imports.
func (s *Session) recallTypes(n *node) bool {
	if s == nil {
		return false
	}
	value, _ := s.types.Load(n.ImportPath)
	kept, ok := value.(*keptTypes)
	if !ok || kept.name != n.Name || !slices.Equal(kept.chosen, n.chosen) {
		return false
	}
	for _, then := range kept.imports {
		if now := n.byPath[then.Path()]; now == nil || now.types != then {
			return false
		}
	}
	n.types, n.group, n.chosen = kept.types, kept.group, nil
	return true
}

func (s *Session) keepTypes(n *node, fset *token.FileSet, files []*ast.File) {
	// A flaw may be an import that did not load.
	if s == nil || n.flaw != nil {
		return
	}
	kept := &keptTypes{name: n.Name, chosen: n.chosen, types: n.types, group: n.group}
	for _, imported := range n.types.Imports() {
		if imported.Path() != "C" {
			kept.imports = append(kept.imports, imported)
		}
	}
	for _, file := range files {
		kept.files = append(kept.files, fset.File(file.FileStart))
	}
	s.types.Store(n.ImportPath, kept)
}
