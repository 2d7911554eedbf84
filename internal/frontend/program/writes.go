package program

import (
	"slices"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// MayWrite reports whether a function may change what one of its inputs refers to. Inputs count
// the parameters, then the free variables. It misses a write to an input that the function has
// first stored in another input, or in a global.
func (p *Program) MayWrite(f *Func, input int) bool { return p.written(f)&inputBit(input) != 0 }

func inputBit(input int) uint64 { return 1 << min(input, 63) }

func (p *Program) written(f *Func) uint64 {
	if inputs, ok := p.writes[f]; ok {
		return inputs
	}
	p.writes[f] = ^uint64(0) // what a recursive call sees
	from := make([]uint64, len(f.Instrs))
	for input := range f.Params + f.Free {
		if t := f.Instrs[input].Type; t.Refers() && !t.Is(summary.Context) {
			from[input] = inputBit(input)
		}
	}
	var written uint64
	// Further rounds carry values through variables and around loops.
	for before := []uint64(nil); !slices.Equal(before, from); {
		before = append(before[:0], from...)
		for i := f.Params + f.Free; i < len(f.Instrs); i++ {
			written |= p.followWrites(Site{f, i}, from)
		}
	}
	p.writes[f] = written
	return written
}

// followWrites records which inputs an instruction's value may refer into, and returns those it changes.
func (p *Program) followWrites(site Site, from []uint64) (written uint64) {
	f, in := site.Func, site.Instr()
	var operands uint64
	for _, arg := range in.Args {
		operands |= from[arg]
	}
	call, callee := f.Library(site.Index), f.Callee(site.Index)
	if in.Type.Refers() && call.Role != library.DeepCopy && call.Role != library.Log {
		from[site.Index] |= operands
	}
	switch {
	case operands == 0:
	case in.Op == summary.Store, in.Op == summary.MapUpdate:
		base := f.Base(in.Args[0])
		if op := f.Instrs[base].Op; op != summary.Alloc && op != summary.Make {
			return from[base]
		}
		from[base] |= from[in.Args[len(in.Args)-1]]
	case in.Op == summary.Builtin && (in.Name == "delete" || in.Name == "clear" || in.Name == "copy"):
		return from[in.Args[0]]
	case callee != nil:
		for i, arg := range in.Args {
			if in.Op == summary.Closure {
				i += callee.Params
			}
			if from[arg] != 0 && p.MayWrite(callee, i) {
				written |= from[arg]
			}
		}
	case call.Mutates():
		return from[in.Args[call.Arg]]
	case in.IsCall() && call.Role == library.None:
		for _, arg := range in.Args {
			if f.Instrs[arg].Op == summary.Closure && f.Callee(arg) != nil {
				continue // what it writes was counted where it was made
			}
			if t := f.Instrs[arg].Type; in.Op != summary.Call || t.Class == summary.Pointer || t.Abstract() {
				written |= from[arg]
			}
		}
	}
	return written
}
