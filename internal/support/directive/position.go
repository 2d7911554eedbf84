package directive

import (
	"go/token"
	"strings"
)

// Position is where pos stands in the file that the user edits. A //line directive counts only in cgo's
// copy of a file, which is named x.cgo1.go or lies in the build cache. Any other points at a template.
func Position(fset *token.FileSet, pos token.Pos) token.Position {
	at := fset.PositionFor(pos, false)
	if strings.HasSuffix(at.Filename, ".cgo1.go") || !strings.HasSuffix(at.Filename, ".go") {
		return fset.Position(pos)
	}
	return at
}
