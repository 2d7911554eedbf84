package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"

	"honnef.co/go/tools/go/ir"
	"honnef.co/go/tools/go/types/typeutil"

	"github.com/opvet/opvet/internal/summary"
)

// withPlainLoops returns the type information with each iterator of a range loop disguised as a map.
// The IR builder would turn such a loop's body into a function, and its returns into stores.
func withPlainLoops(info *types.Info) *types.Info {
	disguised := info
	for node := range info.Scopes {
		loop, ok := node.(*ast.RangeStmt)
		if !ok {
			continue
		}
		iterator, ok := typeutil.CoreType(info.TypeOf(loop.X)).(*types.Signature)
		if !ok {
			continue
		}
		if disguised == info {
			disguised = new(*info)
			disguised.Types = maps.Clone(info.Types)
		}
		yielded := []types.Type{types.Typ[types.Bool], types.Typ[types.Bool]}
		yield := typeutil.CoreType(iterator.Params().At(0).Type()).(*types.Signature)
		for i := range yield.Params().Len() {
			yielded[i] = yield.Params().At(i).Type()
		}
		operand := ast.Unparen(loop.X)
		asMap := info.Types[operand]
		asMap.Type = types.NewMap(yielded[0], yielded[1])
		// The builder takes only the type of a call or a constant from here.
		if call, ok := operand.(*ast.CallExpr); !ok || info.Types[call.Fun].IsType() {
			asMap.Value = constant.MakeUnknown()
		}
		disguised.Types[operand] = asMap
	}
	return disguised
}

// trueType undoes the disguise of withPlainLoops.
func (b *body) trueType(value ir.Value) types.Type {
	if _, isMap := value.Type().(*types.Map); isMap {
		if source, ok := value.Source().(ast.Expr); ok && b.Info.TypeOf(source) != nil {
			if _, isIterator := typeutil.CoreType(b.Info.TypeOf(source)).(*types.Signature); isIterator {
				return b.Info.TypeOf(source)
			}
		}
	}
	return value.Type()
}

var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}

// normalise gives one form to conditions that mean the same.
func normalise(f *summary.Func) {
	isConstant := func(value int) bool { return f.Instrs[value].Op == summary.Const || f.Instrs[value].Op == summary.Zero }
	for i := range f.Instrs {
		// nil != err
		if in := &f.Instrs[i]; in.Op == summary.BinOp && mirrored[in.Name] != "" && isConstant(in.Args[0]) {
			in.Name, in.Args[0], in.Args[1] = mirrored[in.Name], in.Args[1], in.Args[0]
		}
	}
	for i, block := range f.Blocks {
		branch := &f.Instrs[block.End-1]
		for branch.Op == summary.If {
			operand, negates, ok := truthTest(f, &f.Instrs[branch.Args[0]])
			if !ok {
				if shortCircuit(f, i) {
					continue
				}
				break
			}
			if branch.Args[0] = operand; negates {
				slices.Reverse(block.Succs)
			}
		}
	}
}

// truthTest returns the operand of !x, x == true or x == false, and whether the result is its opposite.
func truthTest(f *summary.Func, cond *summary.Instr) (operand int, negates, ok bool) {
	switch {
	case cond.Op == summary.UnOp && cond.Name == "!":
		return cond.Args[0], true, true
	case cond.Op != summary.BinOp || f.Instrs[cond.Args[0]].Type.Class != summary.Bool:
		return 0, false, false
	}
	other := f.Instrs[cond.Args[1]].Op
	return cond.Args[0], (other == summary.Const) != (cond.Name == "=="), other == summary.Const || other == summary.Zero
}
