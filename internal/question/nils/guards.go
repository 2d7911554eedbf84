package nils

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// isTied reports whether an instruction runs under a test of something else in the object, which may go with the part.
func isTied(point flow.Ref, part parts.Part) bool {
	return slices.ContainsFunc(point.Guards(), func(guard flow.Guard) bool {
		return mayTellVariant(guard) && parts.DependsOn(guard.Cond(), func(input flow.Ref) bool {
			if in := input.Instr(); in.IsCall() && input.Role() == library.None && !library.ReadsOnlyIdentity(in.Name) {
				return slices.ContainsFunc(input.Args(), func(arg flow.Ref) bool {
					_, holds := parts.Local(arg).Holds(part)
					return holds && !library.Has(in.Name, library.Delivery)
				})
			}
			return input.Instr().Op == summary.Load && mayGoWith(input, part)
		})
	})
}

// mayTellVariant reports whether a branch may choose by a flag or a type, as against an error or a match of two values.
func mayTellVariant(guard flow.Guard) bool {
	cond := guard.Cond()
	return !guard.TestsError() && !guard.IsLoopTest() &&
		(cond.Instr().Op != summary.BinOp || parts.IsConstant(cond.Arg(1)))
}

// mayGoWith reports whether a value is a field beside the part, or beside a struct around it, which
// validation may tie to the part, as it does the type of a union.
func mayGoWith(value flow.Ref, part parts.Part) bool {
	read := parts.Local(value)
	_, isAround := read.Holds(part)
	if _, isInside := part.Holds(read); isAround || isInside || read.Root != part.Root {
		return false
	}
	_, isMetadata := parts.CutPath(read.Path, parts.Metadata)
	_, isType := parts.CutPath(read.Path, "."+library.TypeField)
	return !isMetadata && !isType
}

// takesInput reports whether a function has gone on with some other entry of the map that it writes to, as
// one does that is only given objects which have it: address := secret.Annotations[addressKey]
func takesInput(write flow.Ref, entries parts.Part) bool {
	var isWorkedWith func(use flow.Ref) bool
	isWorkedWith = func(use flow.Ref) bool {
		if op := use.Instr().Op; op == summary.Convert || op == summary.Box {
			return slices.ContainsFunc(code.Users(use), isWorkedWith)
		}
		isKept := use.Instr().Op == summary.Composite || use.Instr().Op == summary.Call && use.Role() == library.None
		return isKept && use.Frame.Func.Matters(use.Index)
	}
	for at := range parts.Instructions(write.Frame) {
		if at.Instr().Op == summary.Lookup && write.Frame.Func.Dominates(at.Index, write.Index) &&
			parts.Local(at.Arg(0)) == entries && at.Arg(1) != write.Arg(1) && at.Arg(1).Instr().Op == summary.Const &&
			slices.ContainsFunc(code.Users(at), isWorkedWith) {
			return true
		}
	}
	return false
}

// isTestedElsewhere reports whether a step runs under a test of the field in a struct that may hold the same object:
//
//	scope := newScope(widget)
//	if scope.HasTLS() { ... widget.Spec.TLS.Port ... }
func (m *Questions) isTestedElsewhere(step flow.Ref, field summary.Field) bool {
	// Any object has labels, and so a test of some says little of these.
	return field.Owner != library.ObjectMeta &&
		m.isUnderTestOf(step, field, func(value flow.Ref) bool { return m.mayHoldObject(value.Instr().Type) })
}

// isUnderTestOf reports whether a step runs under a test of a field, in any of the values that may hold it.
func (m *Questions) isUnderTestOf(step flow.Ref, field summary.Field, isHolder func(flow.Ref) bool) bool {
	return slices.ContainsFunc(step.Guards(), func(guard flow.Guard) bool {
		return !guard.TestsError() && !guard.IsLoopTest() && parts.DependsOn(guard.Cond(), func(input flow.Ref) bool {
			if read, _ := parts.FieldOf(input); read == field {
				return isHolder(parts.Local(input).Root)
			}
			isQuestion := input.Instr().IsCall() && input.Role() == library.None
			return isQuestion && slices.ContainsFunc(input.Args(), isHolder) &&
				slices.ContainsFunc(m.calleesOf(input), func(callee *program.Func) bool {
					return m.Reaches(callee)&program.Requests == 0 && m.mayLookAt(callee, field.Name)
				})
		})
	})
}

// mayHoldObject reports whether a type is one of the program's own that may have an object in it.
func (m *Questions) mayHoldObject(t *summary.Type) bool {
	return t.Refers() && t.Named != "" && m.Home(t.Named) != nil && !m.IsAPIType(t.Named)
}

// mayLookAt reports whether a function, or what it calls, reads or sets a field of that name.
func (m *Questions) mayLookAt(function *program.Func, field string) bool {
	type key struct {
		reader *program.Func
		field  string
	}
	return code.Memo(m.Code, key{function, field}, func() bool {
		return code.AnyInstr(m.Reachable(function), func(f *program.Func, in *summary.Instr) bool {
			return !f.Generated && (in.Name == field || slices.Contains(in.Fields, field) ||
				in.IsCall() && library.Classify(f.Func, in).Text == field)
		})
	})
}
