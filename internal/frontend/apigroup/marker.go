package apigroup

import (
	"go/ast"
	"go/types"
	"strings"
)

// Marked is Read for a package whose comments are at hand. One that declares no group may still tell it to the
// generators, which take its own name for the version:
//
//	// +groupName=apps.example.com
//	package v1
func Marked(pkg *types.Package, files []*ast.File) (Group, bool) {
	if group, ok := Read(pkg, files); ok {
		return group, true
	}
	for _, file := range files {
		for _, comments := range file.Comments {
			if comments.Pos() > file.Package {
				break
			}
			for line := range strings.Lines(comments.Text()) {
				if name, ok := strings.CutPrefix(strings.TrimSpace(line), "+groupName="); ok {
					return Group{strings.Trim(name, `"`), pkg.Name()}, true
				}
			}
		}
	}
	return Group{}, false
}
