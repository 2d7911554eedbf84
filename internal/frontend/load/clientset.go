package load

import (
	"go/ast"
	"regexp"
	"strings"

	"github.com/opvet/opvet/internal/frontend/load/outline"
)

// A generated clientset leads to every version of every API group, with a client and an apply configuration
// for each kind. That would be a third of all loading, though an operator uses a few of them.

var (
	// AppsV1() appsv1.AppsV1Interface
	groupAccessor = regexp.MustCompile(`\b([A-Z]\w*V\d(?:\w*\d)?)\(\) +(?:\w+\.)?(\w+)Interface\b`)
	// appsV1 *appsv1.AppsV1Client
	groupField = regexp.MustCompile(`\b([a-z]\w*V\d\w*) +\*\w+\.[A-Z]\w*V\d\w*Client\b`)
)

// groupsInUse holds the names like AppsV1 that some code to be type-checked has.
type groupsInUse map[string]bool

func (l *loader) groupsInUse() groupsInUse {
	used := groupsInUse{}
	note := func(text string) {
		for word := range outline.ExportedWords(text) {
			if strings.Contains(word, "V") {
				used[word] = true
			}
		}
	}
	for _, n := range l.nodes {
		if n.stale {
			for _, file := range n.sources {
				note(asText(file.text))
			}
		} else if len(n.sources) > 0 {
			for decl := range l.outlineOf(n).Decls() {
				if strings.HasPrefix(decl.Text, "var ") {
					note(decl.Text)
				}
			}
		}
		for _, file := range n.excerpt {
			for node := range ast.Preorder(file) {
				if name, ok := node.(*ast.Ident); ok {
					note(name.Name)
				}
			}
		}
	}
	return used
}

// trim takes the result from each accessor that is not in use. It does so wherever one is declared, so a
// type still implements the interfaces that it did.
func (used groupsInUse) trim(decl string) string {
	if !hasAccessor(decl) {
		if strings.HasPrefix(decl, "type Clientset struct") {
			return groupField.ReplaceAllString(decl, "$1 *struct{}")
		}
		return decl
	}
	return groupAccessor.ReplaceAllStringFunc(decl, func(method string) string {
		if names := groupAccessor.FindStringSubmatch(method); names[1] == names[2] && !used[names[1]] {
			return names[1] + "()"
		}
		return method
	})
}

// hasAccessor spares most declarations the regular expression. An accessor's name ends in a digit.
func hasAccessor(decl string) bool {
	for {
		at := strings.Index(decl, "() ")
		if at > 0 && '0' <= decl[at-1] && decl[at-1] <= '9' {
			return true
		} else if at < 0 {
			return false
		}
		decl = decl[at+1:]
	}
}
