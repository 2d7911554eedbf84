package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

const markerPrefix = "+kubebuilder:"

// declarations records a file's named types and its markers.
func (l *lowerer) declarations(file *ast.File) {
	role := l.role(file.Package)
	if role == testCode {
		return
	}
	comments := file.Comments
	if l.Dependency {
		comments = nil
	}
	var markers []*ast.Comment
	for _, group := range comments {
		for _, comment := range group.List {
			switch marker := markerText(comment); {
			case strings.HasPrefix(marker, "rbac:"):
				l.out.Markers = append(l.out.Markers, summary.Marker{
					Text: comment.Text, Pos: l.pos(comment.Pos()), Attached: isAttached(file, group),
				})
			case marker != "":
				markers = append(markers, comment)
			}
		}
	}
	// A type's markers may stand in any comment since the previous declaration.
	previous := file.Package
	for _, decl := range file.Decls {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.TYPE {
			for _, spec := range general.Specs {
				l.typeDecl(spec.(*ast.TypeSpec), role, markersBetween(markers, previous, spec.Pos()))
				previous = spec.End()
			}
		}
		previous = decl.End()
	}
}

// isAttached reports whether comments are the doc of a declaration, or stand inside one.
func isAttached(file *ast.File, comments *ast.CommentGroup) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		var doc *ast.CommentGroup
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			doc = decl.Doc
		case *ast.GenDecl:
			doc = decl.Doc
		}
		return comments == doc || decl.Pos() < comments.Pos() && comments.Pos() < decl.End()
	})
}

func markerText(comment *ast.Comment) string {
	if marker, ok := strings.CutPrefix(strings.TrimSpace(comment.Text[2:]), markerPrefix); ok {
		return marker
	}
	return ""
}

func markersBetween(comments []*ast.Comment, start, end token.Pos) []string {
	var markers []string
	for _, comment := range comments {
		if start < comment.Pos() && comment.Pos() < end {
			markers = append(markers, markerText(comment))
		}
	}
	return markers
}

func (l *lowerer) typeDecl(spec *ast.TypeSpec, role fileRole, markers []string) {
	named, ok := l.Info.Defs[spec.Name].Type().(*types.Named)
	if !ok || spec.Assign.IsValid() {
		return
	}
	decl := summary.Decl{Type: l.typ(named), Pos: l.pos(spec.Name.Pos())}
	switch {
	case decl.Type.Is(summary.Object):
		decl.Markers = markers
	case role == generated && !l.generatedReconciler:
		return
	}
	if !types.IsInterface(named) {
		decl.Methods = l.methods(named)
	}
	l.out.Decls = append(l.out.Decls, decl)
}

func (l *lowerer) methods(named *types.Named) []summary.Method {
	var methods []summary.Method
	for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		function := selection.Obj().(*types.Func)
		abstract := types.IsInterface(function.Signature().Recv().Type())
		if library.IsObjectAccessor(l.funcName(function)) {
			continue // dozens on every API type, and known from tables
		}
		method := summary.Method{Name: function.Name(), Func: l.funcName(function), Abstract: abstract}
		owner := types.Type(named)
		for _, index := range selection.Index()[:len(selection.Index())-1] {
			field := structOf(owner).Field(index)
			method.Through = append(method.Through, summary.Field{Owner: l.typ(owner).Named, Name: field.Name()})
			owner = field.Type()
		}
		methods = append(methods, method)
	}
	return methods
}
