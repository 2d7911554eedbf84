// Package flow follows values and calls through first-party code, one calling context at a time.
// It ignores the order of statements; package eval adds that.
package flow

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Flow holds the frames of one program. It is not safe for concurrent use.
type Flow struct {
	*program.Program
	roots      map[*program.Func]*Frame
	frames     map[frameKey]*Frame
	callees    map[Ref]Callees
	mapUpdates map[program.Site][]program.Site
	failing    map[*program.Func]Failing
	inContexts map[contextKey][]Ref
	nesting    int
}

// New returns a Flow with no frames yet.
func New(p *program.Program) *Flow {
	return &Flow{
		Program:    p,
		roots:      map[*program.Func]*Frame{},
		frames:     map[frameKey]*Frame{},
		callees:    map[Ref]Callees{},
		failing:    map[*program.Func]Failing{},
		mapUpdates: map[program.Site][]program.Site{},
	}
}

// Entry is how control gets into a frame.
type Entry uint8

// The entries.
const (
	Called   Entry = iota
	Callback       // by a library call, before that returns
	Spawned        // in a goroutine
	Handed         // by third-party code, at a time of its choosing
)

// Frame is a function in one calling context. Equal contexts are the same pointer.
type Frame struct {
	Func *program.Func
	// Caller is the instruction that leads here; the zero Ref for a root.
	Caller Ref
	Entry  Entry
	Depth  int
	// Args has a value for each parameter; a zero one is unknown.
	Args []Value
	// Literal made the closure that runs here, if that is known.
	Literal  Ref
	typeArgs []*summary.Type
	live     []bool
}

type frameKey struct {
	caller, literal Ref
	receiver        Value
	function        *program.Func
	entry           Entry
}

// Ref is an instruction, and so a value, in a frame.
type Ref struct {
	Frame *Frame
	Index int
}

// Value is a part of the value of a Ref.
type Value struct {
	Ref
	Path Path
}

// At returns one of the frame's instructions.
func (f *Frame) At(index int) Ref { return Ref{f, index} }

// Valid reports whether the Ref refers to anything.
func (r Ref) Valid() bool { return r.Frame != nil }

// Instr returns the instruction.
func (r Ref) Instr() *summary.Instr { return &r.Frame.Func.Instrs[r.Index] }

// Site is the instruction without its context.
func (r Ref) Site() program.Site { return program.Site{Func: r.Frame.Func, Index: r.Index} }

// Pos returns the instruction's position.
func (r Ref) Pos() summary.Pos { return r.Frame.Func.At(r.Index) }

// Library says what library function the instruction calls.
func (r Ref) Library() *library.Call { return r.Frame.Func.Library(r.Index) }

// Role is short for Library().Role.
func (r Ref) Role() library.Role { return r.Library().Role }

// Arg returns an operand; -1 is the last.
func (r Ref) Arg(n int) Ref {
	args := r.Instr().Args
	if n < 0 {
		n += len(args)
	}
	return Ref{r.Frame, args[n]}
}

// Args returns the operands.
func (r Ref) Args() []Ref {
	args := make([]Ref, len(r.Instr().Args))
	for i := range args {
		args[i] = r.Arg(i)
	}
	return args
}

// Subject returns the argument that the library call's description points at.
func (r Ref) Subject() Ref { return r.Arg(r.Library().Arg) }

// Whole returns the Ref's whole value.
func (r Ref) Whole() Value { return Value{Ref: r} }

// Type returns the value's static type, with the frame's type arguments put in.
func (r Ref) Type() *summary.Type { return r.Frame.Instantiate(r.Instr().Type) }

// Chain lists the calls that lead to the instruction, from the frame top, and ends with the instruction.
// With a nil top it starts at the root.
func (r Ref) Chain(top *Frame) []Ref {
	chain := []Ref{r}
	for r.Frame != top && r.Frame.Caller.Valid() {
		r = r.Frame.Caller
		chain = append(chain, r)
	}
	slices.Reverse(chain)
	return chain
}

// InProject returns the instruction or, if it lies in a dependency, the project's own call that leads to it.
func (r Ref) InProject() Ref {
	for r.Valid() && r.Frame.Func.Pkg.Dependency {
		r = r.Frame.Caller
	}
	return r
}

// Loops lists the loops of its own function that contain the instruction, the innermost first.
func (r Ref) Loops() []program.Loop { return r.Frame.Func.Graph().LoopsAround(int(r.Instr().Block)) }

// Within reports whether the frame is top, or is reached from it.
func (f *Frame) Within(top *Frame) bool {
	for f != nil && f != top {
		f = f.Caller.Frame
	}
	return f != nil
}

// Blocks reports whether top waits for the frame: no goroutine or third-party code lies between.
func (f *Frame) Blocks(top *Frame) bool {
	for ; f != nil && f != top; f = f.Caller.Frame {
		if f.Entry > Callback {
			return false
		}
	}
	return true
}

// Instantiate replaces a type parameter, or a pointer to one, by its argument.
func (f *Frame) Instantiate(t *summary.Type) *summary.Type {
	if len(f.typeArgs) == 0 {
		return t
	}
	if at := slices.Index(f.Func.TypeParams, t.Name); at >= 0 && at < len(f.typeArgs) {
		return f.typeArgs[at]
	}
	if t.Class == summary.Pointer && t.Elem.Class == summary.TypeParam {
		if elem := f.Instantiate(t.Elem); elem.Class == summary.Struct {
			return &summary.Type{Name: "*" + elem.Name, Named: elem.Named, Class: summary.Pointer, Traits: elem.Traits, Elem: elem}
		}
	}
	return t
}

// Root returns the frame of a function whose caller is not known.
func (fl *Flow) Root(function *program.Func) *Frame {
	frame := fl.roots[function]
	if frame == nil {
		frame = &Frame{Func: function, Args: make([]Value, function.Params)}
		fl.roots[function] = frame
		if made := fl.Mentions(function); function.IsLiteral() && len(made) > 0 {
			frame.Literal = fl.Root(made[0].Func).At(made[0].Index)
		}
	}
	return frame
}

// near places a site in the context of from if that passes through its function, and in none otherwise.
func (fl *Flow) near(from *Frame, site program.Site) Ref {
	for ; from != nil; from = from.Caller.Frame {
		if from.Func == site.Func {
			return from.At(site.Index)
		}
	}
	return fl.Root(site.Func).At(site.Index)
}
