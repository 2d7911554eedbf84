package program

import (
	"slices"
	"strings"
	"sync"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Func is a first-party function whose body is known.
type Func struct {
	*summary.Func
	Pkg *Package
	// Own is the interest of its own instructions.
	Own Interest
	// Notable lists, in order, the instructions that have an interest or may lead to other first-party code.
	Notable []int

	links      []link
	defers     []int
	static     []*Func
	interfaces []interfaceCall
	// signatures are the types of the function values that it may call; those of its own parameters stand apart.
	signatures, parameterSignatures []string

	graphOnce   sync.Once
	graph       *Graph
	usesOnce    sync.Once
	uses        [][]int
	liveOnce    sync.Once
	live        []bitset
	mattersOnce sync.Once
	matters     bitset
	returnsOnce sync.Once
	returns     []int
}

type link struct {
	callee *Func
	call   *library.Call
}

type interfaceCall struct {
	iface *summary.Type
	name  string
}

var noCall = &library.Call{}

// Callee returns the first-party function that an instruction calls or takes as a value, or nil.
func (f *Func) Callee(index int) *Func { return f.links[index].callee }

// Library says what library function an instruction calls. It never returns nil.
func (f *Func) Library(index int) *library.Call {
	if call := f.links[index].call; call != nil {
		return call
	}
	return noCall
}

// At returns the position of an instruction.
func (f *Func) At(index int) summary.Pos {
	in := &f.Instrs[index]
	if in.Line == 0 {
		return f.Pos
	}
	return summary.Pos{Pkg: f.Pkg.Path, File: f.Pkg.Files[in.File], Line: int(in.Line), Col: int(in.Col)}
}

// ShortName names the top-level function that f is, or lies in, without its package.
func (f *Func) ShortName() string {
	name := f.Name[len(f.Pkg.Path)+1:]
	if end := strings.IndexAny(name, "$#"); end >= 0 {
		return name[:end]
	}
	return name
}

// IsLiteral reports whether f is a function literal.
func (f *Func) IsLiteral() bool { return strings.Contains(f.Name, "$") }

// IsInit reports whether f runs when its package is initialised.
func (f *Func) IsInit() bool { return f.ShortName() == "init" && !f.IsLiteral() }

// Base strips field and element selections from an address.
func (f *Func) Base(address int) int {
	for {
		in := &f.Instrs[address]
		if in.Op != summary.FieldAddr && in.Op != summary.IndexAddr {
			return address
		}
		address = in.Args[0]
	}
}

// Uses lists the instructions that have the value as an operand.
func (f *Func) Uses(value int) []int {
	f.usesOnce.Do(func() {
		counts, total := make([]int, len(f.Instrs)), 0
		for i := range f.Instrs {
			for _, arg := range f.Instrs[i].Args {
				counts[arg]++
				total++
			}
		}
		backing := make([]int, total)
		f.uses = make([][]int, len(f.Instrs))
		for i, n := range counts {
			f.uses[i], backing = backing[:0:n], backing[n:]
		}
		for i := range f.Instrs {
			for _, arg := range f.Instrs[i].Args {
				f.uses[arg] = append(f.uses[arg], i)
			}
		}
	})
	return f.uses[value]
}

// Returns lists the return instructions.
func (f *Func) Returns() []int {
	f.returnsOnce.Do(func() {
		for b, block := range f.Blocks {
			// The block that a recovered panic returns from has no predecessors.
			if f.Instrs[block.End-1].Op == summary.Return && (b == 0 || len(block.Preds) > 0) {
				f.returns = append(f.returns, block.End-1)
			}
		}
		f.returns = slices.Clip(f.returns)
	})
	return f.returns
}

// Defers lists the deferred calls that may do something of note.
func (f *Func) Defers() []int { return f.defers }

// Result returns the value that a return statement gives as its nth result. In a function that defers,
// results pass through variables; it looks through one that no deferred function can change.
func (f *Func) Result(exit, n int) int {
	result := f.Instrs[exit].Args[n]
	if f.Instrs[result].Op != summary.Load {
		return result
	}
	variable := f.Instrs[result].Args[0]
	if f.Instrs[variable].Op != summary.Alloc || f.Instrs[variable].Int != 0 {
		return result
	}
	for index := result - 1; index >= f.Blocks[f.Instrs[result].Block].Start; index-- {
		if store := &f.Instrs[index]; store.Op == summary.Store && f.Base(store.Args[0]) == variable {
			if store.Args[0] == variable {
				return store.Args[1]
			}
			break
		}
	}
	return result
}

func (f *Func) note(index int, interest Interest) {
	f.Own |= interest
	if len(f.Notable) == 0 || f.Notable[len(f.Notable)-1] != index {
		f.Notable = append(f.Notable, index)
		if f.Instrs[index].Mode == summary.Defer {
			f.defers = append(f.defers, index)
		}
	}
}

func (f *Func) refersTo(callee *Func) {
	if !slices.Contains(f.static, callee) {
		f.static = append(f.static, callee)
	}
}

func (f *Func) invokes(iface *summary.Type, method string) {
	_, name := summary.SplitName(method)
	if call := (interfaceCall{iface, name}); !slices.Contains(f.interfaces, call) {
		f.interfaces = append(f.interfaces, call)
	}
}

func (f *Func) callsValue(value int) {
	in, list := &f.Instrs[value], &f.signatures
	switch in.Op {
	case summary.Closure, summary.FuncRef, summary.Bound, summary.Zero:
		return // known by name
	case summary.Param:
		list = &f.parameterSignatures
	}
	t := in.Type
	if t.Elem != nil {
		t = t.Elem
	}
	if !slices.Contains(*list, t.Name) {
		*list = append(*list, t.Name)
	}
}
