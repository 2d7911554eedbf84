package lower

import (
	"go/types"
	"strings"

	"honnef.co/go/tools/go/types/typeutil"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

var (
	noValue = types.NewTuple()
	opaque  = &summary.Type{Name: "?"}
)

func (l *lowerer) typ(t types.Type) *summary.Type {
	if t == nil {
		t = noValue
	}
	if known, ok := l.types[t]; ok {
		return known
	}
	// While a recursive type is being described it is opaque, which keeps summaries acyclic.
	l.types[t] = opaque
	described := l.describe(t)
	if twin, ok := l.typeNames[described.Name]; ok {
		described = twin
	}
	l.types[t], l.typeNames[described.Name] = described, described
	return described
}

func (l *lowerer) describe(t types.Type) *summary.Type {
	t = types.Unalias(t)
	out := &summary.Type{}
	switch shape := t.Underlying().(type) {
	case *types.Basic:
		out.Name, out.Class = shape.Name(), basicClass(shape)
	case *types.Pointer:
		out.Class, out.Elem = summary.Pointer, l.typ(shape.Elem())
		out.Name = "*" + out.Elem.Name
		if elem := out.Elem; elem.Class != summary.Pointer && elem.Class != summary.Interface {
			out.Named, out.Traits, out.Args = elem.Named, elem.Traits, elem.Args
		}
	case *types.Slice:
		out.Class, out.Elem = summary.Slice, l.typ(shape.Elem())
		out.Name = "[]" + out.Elem.Name
	case *types.Array:
		out.Class, out.Elem = summary.Slice, l.typ(shape.Elem())
		out.Name = "[...]" + out.Elem.Name
	case *types.Map:
		out.Class, out.Elem = summary.Map, l.typ(shape.Elem())
		out.Name = "map[" + l.typ(shape.Key()).Name + "]" + out.Elem.Name
	case *types.Chan:
		out.Class, out.Elem = summary.Chan, l.typ(shape.Elem())
		out.Name = "chan " + out.Elem.Name
	case *types.Struct:
		out.Name, out.Class = "struct{}", summary.Struct
	case *types.Tuple:
		out.Class = summary.Tuple
		for member := range shape.Variables() {
			out.Args = append(out.Args, l.typ(member.Type()))
		}
		out.Name = "(" + joinNames(out.Args) + ")"
	case *types.Signature:
		out.Class = summary.Signature
		out.Name = "func" + l.typ(shape.Params()).Name + l.typ(shape.Results()).Name
	case *types.Interface:
		out.Class = summary.Interface
		for method := range shape.Methods() {
			out.Methods = append(out.Methods, method.Name())
		}
		out.Name = "interface{" + strings.Join(out.Methods, ";") + "}"
		out.Traits = library.TraitsOf(t)
		if served := library.ServedBy(shape); served != nil {
			out.Elem = l.typ(served)
		}
	default:
		out.Name = "?"
	}
	switch t := t.(type) {
	case *types.Named:
		out.Named, out.Traits, out.Args = qualified(t.Obj()), library.TraitsOf(t), nil
		out.Name = out.Named
		if out.Class == summary.Signature {
			out.Elem = l.typ(t.Underlying())
		}
		for argument := range t.TypeArgs().Types() {
			out.Args = append(out.Args, l.typ(argument))
		}
		if len(out.Args) > 0 {
			out.Name += "[" + joinNames(out.Args) + "]"
		}
	case *types.TypeParam:
		out.Name, out.Class = "$"+t.Obj().Name()+strings.TrimPrefix(out.Name, "interface"), summary.TypeParam
	}
	return out
}

func basicClass(t *types.Basic) summary.Class {
	switch {
	case t.Info()&types.IsBoolean != 0:
		return summary.Bool
	case t.Info()&types.IsNumeric != 0:
		return summary.Number
	case t.Info()&types.IsString != 0:
		return summary.String
	}
	return summary.OtherClass
}

func joinNames(list []*summary.Type) string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = t.Name
	}
	return strings.Join(names, ",")
}

func qualified(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return object.Pkg().Path() + "." + object.Name()
}

// funcName is "import/path.F" or "import/path.T.M", without type arguments.
func (l *lowerer) funcName(function *types.Func) string {
	function = function.Origin()
	name, ok := l.funcNames[function]
	if !ok {
		name = qualified(function)
		if receiver := function.Signature().Recv(); receiver != nil {
			name = "interface." + function.Name()
			if named, ok := types.Unalias(typeutil.Dereference(receiver.Type())).(*types.Named); ok {
				name = qualified(named.Obj()) + "." + function.Name()
			}
		}
		l.funcNames[function] = name
	}
	return name
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	core := typeutil.CoreType(t)
	if pointer, ok := core.(*types.Pointer); ok {
		core = typeutil.CoreType(pointer.Elem())
	}
	fields, _ := core.(*types.Struct)
	return fields
}
