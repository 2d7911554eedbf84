package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
	"time"

	"honnef.co/go/tools/go/ir"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// body lowers one function's blocks.
type body struct {
	*lowerer
	source    *ir.Function
	out       *summary.Func
	index     map[ir.Value]int
	constants map[constantKey]int
}

type constantKey struct {
	op   summary.Op
	typ  *summary.Type
	name string
	n    int64
}

// maxText bounds the strings kept: longer ones are templates and scripts, never names.
const maxText = 256

func newBody(l *lowerer, source *ir.Function, out *summary.Func) *body {
	return &body{lowerer: l, source: source, out: out, index: map[ir.Value]int{}, constants: map[constantKey]int{}}
}

func (b *body) lower() {
	size := len(b.source.Params) + len(b.source.FreeVars)
	for _, block := range b.source.Blocks {
		size += len(block.Instrs)
	}
	b.out.Instrs = make([]summary.Instr, 0, size+size/3)
	for _, parameter := range b.source.Params {
		b.index[parameter] = b.add(summary.Instr{Op: summary.Param, Type: b.typ(parameter.Type())}, b.source.Pos())
	}
	for _, free := range b.source.FreeVars {
		b.index[free] = b.add(summary.Instr{Op: summary.Free, Type: b.typ(free.Type())}, b.source.Pos())
	}
	// Number every instruction first, because a phi may use a later one.
	for _, block := range b.source.Blocks {
		start := len(b.out.Instrs)
		for _, instruction := range block.Instrs {
			if value, ok := instruction.(ir.Value); ok {
				b.index[value] = len(b.out.Instrs)
			}
			b.out.Instrs = append(b.out.Instrs, summary.Instr{})
		}
		b.out.Blocks = append(b.out.Blocks, summary.Block{Start: start, End: len(b.out.Instrs), Succs: indexes(block.Succs), Preds: indexes(block.Preds)})
	}
	last := b.source.Pos()
	for i, block := range b.source.Blocks {
		for j, instruction := range block.Instrs {
			if pos := place(instruction.Source()); pos.IsValid() {
				last = pos
			}
			in := b.instruction(instruction)
			in.Block = int32(i)
			b.locate(&in, last)
			b.out.Instrs[b.out.Blocks[i].Start+j] = in
		}
	}
}

func indexes(blocks []*ir.BasicBlock) []int {
	var list []int
	for _, block := range blocks {
		list = append(list, block.Index)
	}
	return list
}

// place is where a finding about the node points. In a chain of calls that is the method's name.
func place(node ast.Node) token.Pos {
	switch node := node.(type) {
	case nil:
		return token.NoPos
	case *ast.GoStmt:
		return place(node.Call)
	case *ast.DeferStmt:
		return place(node.Call)
	case *ast.CallExpr:
		if selector, ok := node.Fun.(*ast.SelectorExpr); ok {
			if _, plain := selector.X.(*ast.Ident); !plain {
				return selector.Sel.Pos()
			}
		}
	}
	return node.Pos()
}

func (b *body) locate(in *summary.Instr, at token.Pos) {
	if pos := b.pos(at); pos.Line > 0 {
		in.File, in.Line, in.Col = b.file(pos.File), int32(pos.Line), int32(pos.Col)
	}
}

// add appends a value that belongs to no block.
func (b *body) add(in summary.Instr, at token.Pos) int {
	in.Block = -1
	b.locate(&in, at)
	b.out.Instrs = append(b.out.Instrs, in)
	return len(b.out.Instrs) - 1
}

func (b *body) values(values ...ir.Value) []int {
	if len(values) == 0 {
		return nil
	}
	list := make([]int, len(values))
	for i, value := range values {
		list[i] = b.value(value)
	}
	return list
}

func (b *body) value(value ir.Value) int {
	if index, ok := b.index[value]; ok {
		return index
	}
	if value == nil {
		return b.add(summary.Instr{Op: summary.Other, Type: b.typ(nil)}, token.NoPos)
	}
	in := summary.Instr{Op: summary.Other, Type: b.typ(b.trueType(value))}
	switch value := value.(type) {
	case *ir.Const:
		setConstant(&in, value.Value)
		if literal, ok := value.Source().(*ast.BasicLit); ok && strings.Contains(literal.Value, "%") && len(literal.Value) <= maxText {
			in.Owner = literal.Value
			return b.add(in, literal.Pos())
		}
		if in.Op == summary.Const && in.Type.Named == library.Duration && in.Int < int64(time.Millisecond) && b.namesUnit(value.Source()) {
			in.Owner = library.Duration
			return b.add(in, token.NoPos)
		}
	case *ir.AggregateConst:
		in.Op = summary.Zero // the builder makes no other
	case *ir.Global:
		in.Op, in.Name = summary.Global, value.Pkg.Pkg.Path()+"."+value.Name()
	case *ir.Function:
		in.Op, in.Name, in.Types = summary.FuncRef, b.irName(value), b.typeList(value.TypeArgs())
		b.index[value] = b.add(in, token.NoPos)
		return b.index[value]
	}
	key := constantKey{in.Op, in.Type, in.Name, in.Int}
	index, ok := b.constants[key]
	if !ok {
		index = b.add(in, token.NoPos)
		b.constants[key] = index
	}
	return index
}

// namesUnit reports whether a constant expression mentions a constant that is declared as a duration.
func (b *body) namesUnit(expression ast.Node) bool {
	if expression == nil {
		return false
	}
	for node := range ast.Preorder(expression) {
		if name, ok := node.(*ast.Ident); ok {
			if named, ok := b.Info.Uses[name].(*types.Const); ok && b.typ(named.Type()).Named == library.Duration {
				return true
			}
		}
	}
	return false
}

func setConstant(in *summary.Instr, value constant.Value) {
	in.Op = summary.Const
	switch {
	case value == nil:
	case value.Kind() == constant.Bool:
		if constant.BoolVal(value) {
			in.Int = 1
		}
	case value.Kind() == constant.String:
		text := constant.StringVal(value)
		in.Name = text[:min(len(text), maxText)]
	default:
		var exact bool
		if in.Int, exact = constant.Int64Val(constant.ToInt(value)); !exact {
			in.Op, in.Int = summary.Other, 0
			return
		}
	}
	if in.Int == 0 && in.Name == "" {
		in.Op = summary.Zero
	}
}
