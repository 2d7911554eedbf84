package lower

import (
	"go/types"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/opvet/opvet/internal/summary"
)

func (b *body) instruction(instruction ir.Instruction) summary.Instr {
	in := summary.Instr{Type: b.typ(nil)}
	if value, ok := instruction.(ir.Value); ok {
		in.Type = b.typ(b.trueType(value))
	}
	set := func(op summary.Op, operands ...ir.Value) { in.Op, in.Args = op, b.values(operands...) }
	switch x := instruction.(type) {
	case *ir.Call:
		b.call(&in, &x.Call)
	case *ir.Go:
		in.Mode = summary.Go
		b.call(&in, &x.Call)
	case *ir.Defer:
		in.Mode = summary.Defer
		b.call(&in, &x.Call)
	case *ir.Alloc:
		in.Op, in.Int = summary.Alloc, flag(x.Heap)
	case *ir.Phi:
		set(summary.Phi, x.Edges...)
	case *ir.BinOp:
		set(summary.BinOp, x.X, x.Y)
		in.Name = x.Op.String()
	case *ir.UnOp:
		set(summary.UnOp, x.X)
		in.Name = x.Op.String()
	case *ir.Load:
		set(summary.Load, x.X)
	case *ir.Store:
		set(summary.Store, x.Addr, x.Val)
	case *ir.ChangeType:
		set(summary.Convert, x.X)
	case *ir.Convert:
		set(summary.Convert, x.X)
	case *ir.MultiConvert:
		set(summary.Convert, x.X)
	case *ir.ChangeInterface:
		set(summary.Convert, x.X)
	case *ir.Slice:
		set(summary.Convert, x.X)
		in.Int = flag(x.Low != nil || x.High != nil)
	case *ir.MakeInterface:
		set(summary.Box, x.X)
	case *ir.MakeClosure:
		function := x.Fn.(*ir.Function)
		set(summary.Closure, x.Bindings...)
		if in.Name = b.irName(function); strings.HasSuffix(function.Name(), "$bound") {
			in.Op = summary.Bound
		}
	case *ir.MakeMap, *ir.MakeChan:
		set(summary.Make)
	case *ir.MakeSlice:
		set(summary.Make, x.Len)
	case *ir.FieldAddr:
		set(summary.FieldAddr, x.X)
		b.field(&in, x.X.Type(), x.Field)
	case *ir.Field:
		set(summary.FieldValue, x.X)
		b.field(&in, x.X.Type(), x.Field)
	case *ir.IndexAddr:
		set(summary.IndexAddr, x.X, x.Index)
	case *ir.Index:
		set(summary.Lookup, x.X, x.Index)
	case *ir.MapLookup:
		set(summary.Lookup, x.X, x.Index)
		in.Int = flag(x.CommaOk)
	case *ir.MapUpdate:
		set(summary.MapUpdate, x.Map, x.Key, x.Value)
	case *ir.CompositeValue:
		b.composite(&in, x)
	case *ir.Range:
		set(summary.Range, x.X)
	case *ir.Next:
		set(summary.Next, x.Iter)
	case *ir.TypeAssert:
		set(summary.Assert, x.X)
		in.Int, in.Types = flag(x.CommaOk), b.typeList([]types.Type{x.AssertedType})
	case *ir.TypeSwitch:
		set(summary.TypeSwitch, x.Tag)
		in.Types = b.typeList(x.Conds)
	case *ir.Extract:
		set(summary.Extract, x.Tuple)
		in.Int = int64(x.Index)
	case *ir.Recv:
		set(summary.Recv, x.Chan)
	case *ir.Send:
		set(summary.Send, x.Chan, x.X)
	case *ir.Select:
		in.Op, in.Int = summary.Select, flag(x.Blocking)
		for _, state := range x.States {
			in.Args = append(in.Args, b.value(state.Chan))
		}
	case *ir.RunDefers:
		set(summary.RunDefers)
	case *ir.Jump:
		set(summary.Jump)
	case *ir.If:
		set(summary.If, x.Cond)
	case *ir.ConstantSwitch:
		set(summary.Switch, x.Tag)
		for _, label := range x.Conds {
			if label == nil {
				label = x.Tag
			}
			in.Args = append(in.Args, b.value(label))
		}
	case *ir.Return:
		set(summary.Return, x.Results...)
	case *ir.Panic, *ir.Unreachable:
		set(summary.Panic)
	}
	return in
}

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func (l *lowerer) typeList(list []types.Type) []*summary.Type {
	var out []*summary.Type
	for _, t := range list {
		out = append(out, l.typ(t))
	}
	return out
}

func (b *body) field(in *summary.Instr, owner types.Type, index int) {
	in.Owner, in.Name = b.typ(owner).Named, structOf(owner).Field(index).Name()
}

func (b *body) composite(in *summary.Instr, literal *ir.CompositeValue) {
	in.Op, in.Owner = summary.Composite, in.Type.Named
	fields := structOf(literal.Type())
	for i, value := range literal.Values {
		if fields != nil && literal.Bitmap.Bit(i) == 0 {
			continue
		}
		if in.Args = append(in.Args, b.value(value)); fields != nil {
			in.Fields = append(in.Fields, fields.Field(i).Name())
		}
	}
}

func (b *body) call(in *summary.Instr, call *ir.CallCommon) {
	if call.IsInvoke() {
		in.Op, in.Name = summary.Invoke, b.funcName(call.Method)
		in.Args = append(b.values(call.Value), b.values(call.Args...)...)
		return
	}
	in.Op, in.Args = summary.Call, b.values(call.Args...)
	switch callee := call.Value.(type) {
	case *ir.Builtin:
		in.Op, in.Name = summary.Builtin, callee.Name()
		return
	case *ir.Function:
		if callee.Parent() == nil {
			in.Name, in.Types = b.irName(callee), b.typeList(callee.TypeArgs())
			return
		}
	case *ir.Load:
		// Libraries export functions as variables, such as AddToScheme and ctrl.NewManager.
		if global, ok := callee.X.(*ir.Global); ok && !b.firstParty[global.Pkg.Pkg.Path()] {
			in.Name = global.Pkg.Pkg.Path() + "." + global.Name()
			return
		}
	}
	in.Op, in.Args = summary.CallValue, append(b.values(call.Value), in.Args...)
}
