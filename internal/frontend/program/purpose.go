package program

import (
	"slices"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// manyRequests stands for any number above one.
const manyRequests = 2

// MakesManyRequests reports whether a function, with all that it calls by name or through an
// interface, has more than one place that asks the API server something.
func (p *Program) MakesManyRequests(f *Func) bool { return p.countRequests(f) >= manyRequests }

// MakesRequests is MakesManyRequests for at least one.
func (p *Program) MakesRequests(f *Func) bool { return p.countRequests(f) > 0 }

func (p *Program) countRequests(f *Func) int {
	const remote = Requests | Discovery
	count, ok := p.requests[f]
	if ok || p.Reaches(f)&remote == 0 {
		return count
	}
	p.requests[f] = 0 // a recursive call adds no place
	for index := 0; index < len(f.Instrs) && count < manyRequests; index++ {
		switch in := &f.Instrs[index]; {
		case f.Callee(index) != nil:
			count += p.countRequests(f.Callee(index))
		case interestOf(f.Library(index))&remote != 0:
			count++
		case in.Op == summary.Invoke && f.Library(index).Role == library.None:
			_, name := summary.SplitName(in.Name)
			for _, method := range p.Implementations(f.Instrs[in.Args[0]].Type, name) {
				count += p.countRequests(method.Func)
			}
		}
	}
	p.requests[f] = count
	return count
}

// Builds reports whether a function is there to make new data, such as a manifest or a text. One that
// decides something, or picks a constant or a part of its arguments, is not.
func (p *Program) Builds(f *Func) bool {
	builds, ok := p.builds[f]
	if ok {
		return builds
	}
	p.builds[f] = true // what a recursive call sees
	seen := map[int]bool{}
	builds = len(f.Returns()) > 0 && slices.ContainsFunc(f.Instrs[f.Returns()[0]].Args, func(result int) bool {
		return p.isData(f.Instrs[result].Type)
	})
	for _, exit := range f.Returns() {
		for n, result := range f.Instrs[exit].Args {
			if t := f.Instrs[result].Type; !t.IsError() && (!p.isData(t) || p.picks(f, f.Result(exit, n), seen)) {
				builds = false
			}
		}
	}
	p.builds[f] = builds
	return builds
}

func (p *Program) isData(t *summary.Type) bool {
	switch t.Class {
	case summary.String:
		return t.Named == ""
	case summary.Slice:
		return !t.Elem.IsError() && t.Elem.Class != summary.Signature
	case summary.Map:
		return true
	}
	return t.Is(summary.Object|summary.ObjectList) || p.IsAPIType(t.Named)
}

func (p *Program) picks(f *Func, value int, seen map[int]bool) bool {
	if seen[value] {
		return false
	}
	seen[value] = true
	switch in := &f.Instrs[value]; in.Op {
	case summary.Param, summary.Free, summary.Const:
		return true
	case summary.FieldAddr, summary.FieldValue, summary.IndexAddr, summary.Load, summary.Lookup, summary.Convert, summary.Box,
		summary.Assert, summary.TypeSwitch, summary.Extract, summary.Next, summary.Range:
		return p.picks(f, in.Args[0], seen)
	case summary.Phi:
		return slices.ContainsFunc(in.Args, func(arg int) bool { return p.picks(f, arg, seen) })
	case summary.Call, summary.Invoke, summary.CallValue:
		if callee := f.Callee(value); callee != nil {
			return !p.Builds(callee)
		}
		role := f.Library(value).Role
		return role != library.Format && (role != library.None || in.Op != summary.Call)
	}
	return false
}
