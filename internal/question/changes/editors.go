package changes

import (
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// maxEditorDepth is how many calls deep MayEdit looks.
const maxEditorDepth = 3

// MayEdit reports whether a function, or one that it calls by name, changes an object or makes the base of a patch.
func (m *Questions) MayEdit(f *program.Func) bool { return m.mayEdit(f, maxEditorDepth) }

func (m *Questions) mayEdit(f *program.Func, depth int) bool {
	type key struct {
		f     *program.Func
		depth int
	}
	return code.Memo(m.Code, key{f, depth}, func() bool {
		for index := range f.Instrs {
			if m.isEditing(f, index) {
				return true
			}
		}
		for index := range f.Instrs {
			if callee := f.Callee(index); callee != nil && depth > 0 && m.mayEdit(callee, depth-1) {
				return true
			}
		}
		return false
	})
}

func (m *Questions) isEditing(f *program.Func, index int) bool {
	in, call := &f.Instrs[index], f.Library(index)
	if in.Op != summary.Store && in.Op != summary.MapUpdate && (in.Op != summary.Builtin || in.Name != "delete") {
		return call.Role == library.MergeFrom || call.Mutates() && call.Role != library.Request
	}
	for address := &f.Instrs[in.Args[0]]; ; address = &f.Instrs[address.Args[0]] {
		switch address.Op {
		case summary.FieldAddr:
			if library.IsObjectField(address.Name) || m.IsAPIType(address.Owner) && f.Instrs[f.Base(address.Args[0])].Op != summary.Alloc {
				return true
			}
		case summary.IndexAddr, summary.Load:
		default:
			return address.Op == summary.Invoke || address.Op == summary.Call
		}
	}
}
