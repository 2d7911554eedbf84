package nils

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// NilTest returns a place where the program compares the same field, of any object, with nil.
func (m *Questions) NilTest(u Unset) question.Answer {
	if tests := m.nilTests()[u.field]; len(tests) > 0 {
		return question.Yes(tests[0])
	}
	for _, mn := range m.handings()[u.field] {
		if mn.at.Role() == library.IsZero || library.Has(mn.at.Instr().Name, library.Dereferences) {
			return question.Yes(mn.at)
		}
	}
	return question.No
}

// IsVariant reports whether the program tries the field and then a pointer beside it, as the members of a union:
//
//	switch {
//	case spec.Git != nil:
//	case spec.Helm != nil:
func (m *Questions) IsVariant(u Unset) bool {
	follows := func(first, second flow.Ref) bool {
		for guard := range second.Dominating() {
			return findsNil(guard, first) && isAlternative(guard) && first.Instr().Name == second.Instr().Name
		}
		return false
	}
	for field, others := range m.nilTests() {
		if field.Owner != u.field.Owner || field == u.field {
			continue
		}
		for _, test := range m.nilTests()[u.field] {
			if slices.ContainsFunc(others, func(other flow.Ref) bool { return follows(test, other) || follows(other, test) }) {
				return true
			}
		}
	}
	return false
}

// isAlternative reports whether the side of a branch that a guard does not take has statements of its own,
// unlike that of a == nil && b == nil.
func isAlternative(guard flow.Guard) bool {
	blocks := guard.Branch.Frame.Func.Blocks
	return len(blocks[blocks[guard.Branch.Instr().Block].Succs[1-guard.Taken]].Preds) == 1
}

// IsDefaulted reports whether the program gives the field a value where it finds it nil. A webhook or a
// handler sees the object before any reconcile does, so there only the default of a webhook counts.
func (m *Questions) IsDefaulted(u Unset) bool {
	return slices.ContainsFunc(m.RemoteStores(u.field), func(site code.Site) bool {
		store := m.RootRef(site)
		isDefault := m.isUnderNilTest(store, u.field) && store.Arg(1).Instr().Op != summary.Zero
		return isDefault && (u.Source != Delivered || !m.IsBinary() || m.mayAdmit()[site.Func])
	})
}

// mayAdmit returns the functions that may run while an object is admitted.
func (m *Questions) mayAdmit() map[*program.Func]bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[*program.Func]bool {
		var webhooks []*program.Func
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			_, method := summary.SplitName(f.Name)
			if index == 0 && library.IsWebhookMethod(method) || in.IsCall() && library.Has(in.Name, library.Delivery) {
				webhooks = append(webhooks, f)
			}
		})
		return m.Reachable(webhooks...)
	})
}

// IsRejectedIfNil reports whether the program somewhere makes an error of the field being nil, also in a helper.
func (m *Questions) IsRejectedIfNil(u Unset) bool {
	if slices.ContainsFunc(m.nilTests()[u.field], rejectsNil) {
		return true
	}
	seen := map[flow.Ref]bool{}
	for work := slices.Clone(m.handings()[u.field]); len(work) > 0; work = work[1:] {
		for _, callee := range m.calleesOf(work[0].at) {
			input, ok := parts.Parameter(work[0].at, work[0].operand, callee)
			if !ok || seen[m.Root(callee).At(input)] {
				continue
			}
			pointer := m.Root(callee).At(input)
			seen[pointer] = true
			for _, use := range code.Users(pointer) {
				if rejectsNil(use) {
					return true
				}
				if use.Instr().IsCall() {
					work = append(work, mention{at: use, operand: slices.Index(use.Args(), pointer)})
				}
			}
		}
	}
	return false
}

// IsKeptOutBy reports whether a webhook fails on the same part first, so that no stored object lacks it.
func (u Unset) IsKeptOutBy(other Unset) bool {
	_, method := summary.SplitName(other.From.Frame.Func.Name)
	return u.Source != Delivered && other.Source == Delivered && library.IsWebhookMethod(method) &&
		other.Kind.Is(u.Kind) && other.Path == u.Path
}

// rejectsNil reports whether an instruction is a comparison with nil on whose nil side an error is made or returned.
func rejectsNil(test flow.Ref) bool {
	if test.Instr().Op != summary.BinOp {
		return false
	}
	blocks, side := test.Frame.Func.Blocks, slices.Index([]string{"==", "!="}, test.Instr().Name)
	return slices.ContainsFunc(code.Users(test), func(branch flow.Ref) bool {
		if branch.Instr().Op != summary.If || side < 0 {
			return false
		}
		next := blocks[blocks[branch.Instr().Block].Succs[side]]
		for index := next.Start; index < next.End; index++ {
			at := test.Frame.At(index)
			// The code after if spec.TLS != nil { ... } runs in either case.
			if makesError(at) && (side == 0 || len(next.Preds) == 1) {
				return true
			}
		}
		return false
	})
}

func makesError(at flow.Ref) bool {
	in := at.Instr()
	isSentinel := in.Op == summary.Load && at.Arg(0).Instr().Op == summary.Global
	return in.Type.Is(summary.Error) && (isSentinel || in.IsCall() && at.Role() != library.Request)
}

// handings lists, by field, the calls that are given a pointer out of an object.
func (m *Questions) handings() map[summary.Field][]mention {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[summary.Field][]mention {
		byField := map[summary.Field][]mention{}
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			for operand, arg := range in.Args {
				value := &f.Instrs[arg]
				if in.IsCall() && value.Type.Class == summary.Pointer && value.Op != summary.FieldAddr {
					if field, ok := parts.FieldOf(m.Root(f).At(arg)); ok {
						byField[field] = append(byField[field], mention{at: m.Root(f).At(index), operand: operand})
					}
				}
			}
		})
		return byField
	})
}

func (m *Questions) isUnderNilTest(at flow.Ref, field summary.Field) bool {
	return slices.ContainsFunc(at.Guards(), func(guard flow.Guard) bool {
		return slices.ContainsFunc(m.nilTests()[field], func(test flow.Ref) bool { return findsNil(guard, test) })
	})
}

func findsNil(guard flow.Guard, test flow.Ref) bool {
	return guard.Cond() == test && (test.Instr().Name == "==") == (guard.Taken == 0)
}

func (m *Questions) nilTests() map[summary.Field][]flow.Ref {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[summary.Field][]flow.Ref {
		tests := map[summary.Field][]flow.Ref{}
		for _, pkg := range m.Packages {
			for _, function := range pkg.Funcs {
				for i := range function.Instrs {
					in := &function.Instrs[i]
					if in.Op != summary.BinOp || function.Instrs[in.Args[0]].Type.Class != summary.Pointer {
						continue
					}
					test := m.Root(function).At(i)
					for side, operand := range test.Args() {
						if field, ok := parts.FieldOf(operand); ok && test.Arg(1-side).Instr().Op == summary.Zero {
							tests[field] = append(tests[field], test)
						}
					}
				}
			}
		}
		return tests
	})
}
