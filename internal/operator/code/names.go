package code

import (
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/summary"
)

// TypeName writes a type as its package's importers do.
func TypeName(t *summary.Type) string {
	if t.Named == "" {
		return "another type"
	}
	pkg, name := summary.SplitName(t.Named)
	name = pkg[strings.LastIndexByte(pkg, '/')+1:] + "." + name
	if t.Class == summary.Pointer {
		return "*" + name
	}
	return name
}

// IsReconcile reports whether a function is the Reconcile method of a reconcile.Reconciler.
func (m *Code) IsReconcile(f *program.Func) bool {
	return strings.HasSuffix(f.Name, ".Reconcile") && f.Params > 0 && f.Instrs[0].Type.Is(summary.Reconciler)
}

// FuncName names the function of a frame for a message.
func FuncName(frame *flow.Frame) string {
	name := frame.Func.ShortName()
	if frame.Func.IsLiteral() {
		return "a function in " + name
	}
	return name
}

// CallName names what a library call calls, without its package and type.
func CallName(call flow.Ref) string {
	name := call.Instr().Name
	return name[strings.LastIndexByte(name, '.')+1:]
}
