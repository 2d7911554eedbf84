package lower

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/library"
)

type fileRole uint8

const (
	handWritten fileRole = iota
	generated
	testCode
)

// sortFiles gives each file its role, and returns those that are not _test.go files, by name.
func (l *lowerer) sortFiles() []*ast.File {
	var sources []*ast.File
	l.generatedReconciler = HasGeneratedReconciler(l.Files)
	for _, file := range l.Files {
		role := handWritten
		isTest := strings.HasSuffix(l.pos(file.Package).File, "_test.go")
		switch {
		case isTest || library.IsTestCode(file):
			role = testCode
		case isGenerated(file):
			role = generated
		}
		l.roles[l.Fset.File(file.Package)] = role
		if !isTest {
			sources = append(sources, file)
		}
	}
	slices.SortStableFunc(sources, func(a, b *ast.File) int { return cmp.Compare(l.pos(a.Package).File, l.pos(b.Package).File) })
	return sources
}

func (l *lowerer) role(pos token.Pos) fileRole { return l.roles[l.Fset.File(pos)] }

// isGenerated does not count the header that cgo puts on its copy of a hand-written file.
func isGenerated(file *ast.File) bool {
	return ast.IsGenerated(file) && !strings.Contains(file.Comments[0].Text(), "cmd/cgo")
}

// HasGeneratedReconciler reports whether a package's generated code is a controller, and so is read.
func HasGeneratedReconciler(files []*ast.File) bool {
	return slices.ContainsFunc(files, func(file *ast.File) bool {
		return isGenerated(file) && !library.IsTestCode(file) && slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			method, ok := decl.(*ast.FuncDecl)
			return ok && method.Recv != nil && method.Name.Name == "Reconcile"
		})
	})
}

func importPaths(files []*ast.File) []string {
	var paths []string
	for _, file := range files {
		for _, spec := range file.Imports {
			if path, err := strconv.Unquote(spec.Path.Value); err == nil {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// withoutIgnoredBodies spares the IR builder the functions that are no evidence. Generated files
// keep their initialisers, which fill schemes.
func (l *lowerer) withoutIgnoredBodies(file *ast.File) *ast.File {
	role := l.role(file.Package)
	if role == handWritten || role == generated && l.generatedReconciler {
		return file
	}
	stripped := *file
	stripped.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && (role == testCode || function.Name.Name != "init") {
			bodiless := *function
			bodiless.Body = nil
			stripped.Decls[i] = &bodiless
		}
	}
	return &stripped
}
