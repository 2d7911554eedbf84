// Package parts names the part of an object that a value is, so that two mentions of one field can be matched.
package parts

import (
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Element stands in a Path for any element of a slice or map.
const Element = ".[]"

// Metadata is the Path from an object to its metadata.
const Metadata = "." + library.MetadataField

// Part is a value, or something selected from it. A pointer and what it points to are the same Part.
type Part struct {
	Root flow.Ref
	// Path has a dot before each field, as in ".Spec.Ports.[].Name".
	Path string
}

// Select goes on along a path.
func (p Part) Select(path string) Part { return Part{p.Root, p.Path + path} }

// InMetadata selects a field of the metadata of an object, or of the metadata itself.
func (p Part) InMetadata(field string) Part {
	return Part{p.Root, strings.TrimSuffix(p.Path, Metadata) + Metadata + "." + field}
}

// Holds reports whether inner is the part or lies in it, and gives the path between them.
func (p Part) Holds(inner Part) (rest string, ok bool) {
	rest, ok = CutPath(inner.Path, p.Path)
	return rest, ok && p.Root == inner.Root
}

// InStatus reports whether the part is a status, or lies in one.
func (p Part) InStatus() bool { return strings.Contains(p.Path+".", "."+library.StatusField+".") }

// CutPath removes whole steps from the start of a path.
func CutPath(path, start string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, start)
	return rest, ok && (rest == "" || rest[0] == '.')
}

// Spell writes a path as Go does, without the embedded metadata.
func Spell(path string) string {
	return strings.TrimPrefix(strings.NewReplacer(Metadata, "", Element, "[]").Replace(path), ".")
}

// Local returns the part that a value is, with a Root in the value's own function.
func Local(value flow.Ref) Part {
	switch in := value.Instr(); in.Op {
	case summary.Load, summary.Convert, summary.Box, summary.Assert, summary.TypeSwitch:
		return Local(value.Arg(0))
	case summary.FieldAddr, summary.FieldValue:
		return Local(value.Arg(0)).Select("." + in.Name)
	case summary.IndexAddr, summary.Lookup:
		return Local(value.Arg(0)).Select(Element)
	case summary.Extract:
		if op := value.Arg(0).Instr().Op; op == summary.Assert || op == summary.TypeSwitch || op == summary.Lookup {
			return Local(value.Arg(0))
		}
	case summary.Alloc:
		if held := onlyValue(value); held.Valid() {
			return Local(held)
		}
	case summary.Call, summary.Invoke:
		switch call := value.Library(); call.Role {
		case library.Getter:
			return Local(value.Arg(0)).InMetadata(call.Text)
		case library.PassThrough:
			return Local(value.Subject())
		}
	}
	return Part{Root: value}
}

// onlyValue returns the one pointer that a captured variable is ever given, if there is just one.
func onlyValue(variable flow.Ref) (held flow.Ref) {
	if t := variable.Instr().Type.Elem; t == nil || t.Class != summary.Pointer && !t.Abstract() {
		return held
	}
	function := variable.Frame.Func
	for _, index := range function.Uses(variable.Index) {
		use := variable.Frame.At(index)
		if use.Instr().Op != summary.Store || use.Arg(0) != variable {
			continue
		}
		if held.Valid() {
			return flow.Ref{}
		}
		held = use.Arg(1)
		// node = node.next
		for _, other := range function.Uses(variable.Index) {
			if function.Instrs[other].Op == summary.Load && !function.Dominates(index, other) {
				return flow.Ref{}
			}
		}
	}
	return held
}

// Of is Local, but goes on to the callers and enclosing functions that the value's frame knows.
func Of(value flow.Ref) Part {
	part := Local(value)
	if outer := Passed(part.Root); outer.Valid() {
		return Of(outer).Join(part.Path)
	}
	return part
}

// Join is Select for the path of another function, which may have taken an object for its metadata.
func (p Part) Join(path string) Part {
	if _, again := CutPath(path, Metadata); again {
		p.Path = strings.TrimSuffix(p.Path, Metadata)
	}
	return p.Select(path)
}

// Passed returns the argument for a parameter or the binding of a captured variable, if the frame knows it.
func Passed(input flow.Ref) flow.Ref {
	switch frame := input.Frame; input.Instr().Op {
	case summary.Param:
		if arg := frame.Args[input.Index]; arg.Path.Empty() {
			return arg.Ref
		}
	case summary.Free:
		if frame.Literal.Valid() {
			return frame.Literal.Arg(input.Index - frame.Func.Params)
		}
	}
	return flow.Ref{}
}

// FieldOf returns the field that a value was read from, or is the address of.
func FieldOf(value flow.Ref) (summary.Field, bool) {
	for value.Instr().Op == summary.Box || value.Instr().Op == summary.Convert {
		value = value.Arg(0)
	}
	if value.Instr().Op == summary.Load {
		value = value.Arg(0)
	}
	if call := value.Library(); call.Role == library.Getter {
		return summary.Field{Owner: library.ObjectMeta, Name: call.Text}, true
	}
	in := value.Instr()
	return summary.Field{Owner: in.Owner, Name: in.Name}, in.Op == summary.FieldAddr || in.Op == summary.FieldValue
}

// Unboxed returns the value that was put in an interface.
func Unboxed(value flow.Ref) flow.Ref {
	for value.Instr().Op == summary.Box || value.Instr().Op == summary.Convert && value.Instr().Type.Abstract() {
		value = value.Arg(0)
	}
	return value
}
