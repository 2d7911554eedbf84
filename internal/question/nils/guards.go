package nils

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// isBypassed reports whether a comparison only decides a branch whose sides have met again by the point:
//
//	if spec.TLS != nil { ... }
//	use(spec.TLS.Port)
func isBypassed(test, point flow.Ref) bool {
	function := test.Frame.Func
	uses := function.Uses(test.Index)
	if test.Instr().Op != summary.BinOp || len(uses) != 1 || function.Instrs[uses[0]].Op != summary.If {
		return false
	}
	if point.Instr().Op == summary.Return || !function.Dominates(uses[0], point.Index) {
		return false
	}
	// The sides may also leave something behind that a later branch tests.
	return !slices.ContainsFunc(point.Guards(), func(guard flow.Guard) bool {
		return guard.Branch.Index == uses[0] || function.Precedes(uses[0], guard.Branch.Index) && !guard.TestsError()
	})
}

// mayImply reports whether a branch may only be taken when the part is set.
func (m *Questions) mayImply(guard flow.Guard, part parts.Part, use Use) bool {
	if guard.IsLoopTest() || admitsMissingEntry(guard) {
		return false
	}
	return parts.DependsOn(guard.Cond(), func(input flow.Ref) bool {
		switch in := input.Instr(); {
		case in.Op == summary.Lookup && use == MapWrite:
			return parts.Local(input.Arg(0)) == part
		case in.Op == summary.Load && use == Dereference:
			return mayTellVariant(guard) && mayGoWith(input, part)
		case !in.IsCall(), input.Role() != library.None, library.ReadsOnlyIdentity(in.Name),
			library.Has(in.Name, library.Delivery):
		case use == Dereference || !guard.TestsError():
			return slices.ContainsFunc(input.Args(), func(arg flow.Ref) bool {
				rest, holds := parts.Local(arg).Holds(part)
				return holds && (use != MapWrite || m.mayLookAt(input, rest))
			})
		}
		return false
	})
}

// mayTellVariant reports whether a branch may choose by a flag or a type, as against an error or a match of two values.
func mayTellVariant(guard flow.Guard) bool {
	cond := guard.Cond()
	return !guard.TestsError() && (cond.Instr().Op != summary.BinOp || parts.IsConstant(cond.Arg(1)))
}

// mayLookAt reports whether a call may read the field at the end of a path from its argument.
func (m *Questions) mayLookAt(call flow.Ref, path string) bool {
	callees := m.calleesOf(call)
	if len(callees) != 1 || path == "" {
		return true
	}
	type key struct {
		reader *program.Func
		field  string
	}
	field := path[strings.LastIndexByte(path, '.')+1:]
	return code.Memo(m.Code, key{callees[0], field}, func() bool {
		return code.AnyInstr(m.Reachable(callees...), func(f *program.Func, in *summary.Instr) bool {
			return in.Name == field || in.IsCall() && library.Classify(f.Func, in).Text == field
		})
	})
}

// mayGoWith reports whether a value is a field beside the part, or beside a struct around it, which
// validation may tie to the part, as it does the type of a union.
func mayGoWith(value flow.Ref, part parts.Part) bool {
	read := parts.Local(value)
	if _, isAround := read.Holds(part); isAround || read.Root != part.Root {
		return false
	}
	_, isMetadata := parts.CutPath(read.Path, parts.Metadata)
	_, isType := parts.CutPath(read.Path, "."+library.TypeField)
	return !isMetadata && !isType
}

// admitsMissingEntry reports whether a branch is taken when the map that it looks into lacks the key.
func admitsMissingEntry(guard flow.Guard) bool {
	cond, holds := guard.Cond(), guard.Taken == 0
	if guard.Branch.Instr().Op != summary.If {
		return false
	}
	for cond.Instr().Op == summary.UnOp {
		cond, holds = cond.Arg(0), !holds
	}
	isEntry := func(value flow.Ref) bool {
		if value.Instr().Op == summary.Extract {
			value = value.Arg(0)
		}
		return value.Instr().Op == summary.Lookup
	}
	in := cond.Instr()
	if in.Op != summary.BinOp {
		return isEntry(cond) && !holds // _, ok := labels[key]; !ok
	}
	if in.Name != "==" && in.Name != "!=" || !slices.ContainsFunc(cond.Args(), isEntry) {
		return false
	}
	// labels[key] == "", or labels[key] != wanted
	withZero := slices.ContainsFunc(cond.Args(), func(arg flow.Ref) bool { return arg.Instr().Op == summary.Zero })
	return (in.Name == "==") == holds == withZero
}
