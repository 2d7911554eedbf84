package eval

import (
	"slices"
	"strconv"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// compute carries out an instruction that is neither a call nor a branch. It returns nil for no value.
func (m *Machine) compute(s *State, at flow.Ref) *Val {
	in := at.Instr()
	arg := func(n int) *Val { return s.Value(at.Arg(n)) }
	switch in.Op {
	case summary.Alloc, summary.Make:
		return m.allocate(s, at)
	case summary.Load:
		if m.query.Read != nil {
			m.query.Read(s, at, arg(0))
		}
		return s.Load(arg(0))
	case summary.Store:
		m.change(s, at, arg(0), arg(1))
	case summary.MapUpdate:
		m.change(s, at, m.element(arg(0), arg(1)), arg(2))
	case summary.FieldAddr:
		return m.Address(arg(0), in.Name)
	case summary.FieldValue:
		return m.part(arg(0), in.Name)
	case summary.IndexAddr:
		return m.element(arg(0), arg(1))
	case summary.Lookup:
		return m.lookup(s, at, arg(0), arg(1))
	case summary.Composite:
		return m.composite(s, at)
	case summary.Convert:
		return m.convert(s, at, arg(0))
	case summary.Box:
		return m.Boxed(arg(0), at.Arg(0).Type())
	case summary.Assert:
		value, ok := m.assert(arg(0), at.Frame.Instantiate(in.Types[0]))
		if in.Int == 1 {
			return m.ListOf(value, ok)
		}
		return value
	case summary.TypeSwitch:
		return m.typeSwitch(at, arg(0))
	case summary.Extract:
		if items, _ := arg(0).Items(); int(in.Int) < len(items) {
			return items[in.Int]
		}
		return m.unknown(at, "", tagsOf(arg(0)))
	case summary.BinOp:
		return m.binary(in.Name, arg(0), arg(1), at.Arg(0).Instr().Type)
	case summary.UnOp:
		if in.Name == "!" {
			return m.not(arg(0))
		}
		return m.term(in.Name, arg(0), nil)
	case summary.Closure, summary.Bound:
		return m.make(Val{Op: Func, Ref: at, X: m.ListOf(s.args(at)...)})
	case summary.Range:
		return arg(0)
	case summary.Next:
		if container := arg(0); s.Load(container) != Nil {
			key := m.unknown(at, "key", tagsOf(container)&^Shared)
			return m.ListOf(m.unknown(at, "more", key.Tags), key, s.Load(m.element(container, key)))
		}
		return m.ListOf(Nil, Nil, Nil)
	case summary.Builtin:
		return m.builtin(s, at, s.args(at))
	case summary.Send:
		m.observe(s, &Call{At: at, Call: at.Library(), Args: s.args(at)})
	default:
		return m.unknown(at, "", 0)
	}
	return nil
}

func (m *Machine) allocate(s *State, at flow.Ref) *Val {
	if class := at.Instr().Type.Class; class == summary.Slice && at.Arg(0).Instr().Op == summary.Zero {
		return Nil // whether an empty slice is nil seldom matters, and its length often does
	} else if class == summary.Slice || class == summary.Chan {
		return m.unknown(at, "", nonNil)
	}
	return m.newCell(s, at, Nil)
}

func (m *Machine) newCell(s *State, at flow.Ref, content *Val) *Val {
	cell := m.make(Val{Op: Cell, Ref: at, Int: m.round})
	m.made[cell] = true
	s.Store(cell, content)
	return cell
}

func (m *Machine) change(s *State, at flow.Ref, address, value *Val) {
	if m.query.Change != nil {
		m.query.Change(s, at, address, value)
	}
	s.Store(address, value)
}

func (m *Machine) element(container, key *Val) *Val {
	switch {
	case !isConstant(key):
		return m.make(Val{Op: Addr, X: container.Unboxed(), Name: anyElement, Y: key, Tags: tagsOf(container) | tagsOf(key)&^Shared})
	case key.Name != "":
		return m.Address(container, "["+strconv.Quote(key.Name)+"]")
	}
	return m.Address(container, indexName(key.Int))
}

func (m *Machine) lookup(s *State, at flow.Ref, container, key *Val) *Val {
	if at.Arg(0).Instr().Type.Class != summary.Map {
		if isConstant(key) {
			return m.part(container, indexName(key.Int))
		}
		return m.term("index", container, key)
	}
	value := s.Load(m.element(container, key))
	switch {
	case at.Instr().Int == 0:
		return value
	case value == Nil && s.Load(container) == Nil:
		return m.ListOf(Nil, Nil)
	case value.Op == Part || value.Op == Content || value == Nil:
		return m.ListOf(value, m.term("has", s.Load(container), key))
	}
	return m.ListOf(value, True)
}

func (m *Machine) composite(s *State, at flow.Ref) *Val {
	value, fields := Nil, at.Instr().Fields
	if fields == nil && len(at.Instr().Args) > 4*maxRounds {
		return m.unknown(at, "", 0)
	}
	for i, part := range s.args(at) {
		name := indexName(int64(i))
		if fields != nil {
			name = fields[i]
		} else if part == Nil {
			part = m.Boxed(Nil, nil) // keeps the element's place, for convert
		}
		if part != Nil {
			value = m.make(Val{Op: With, X: value, Name: name, Y: part, Tags: tagsOf(value, part)})
		}
	}
	return value
}

// convert turns the array of a slice literal, or of variadic arguments, into a List.
func (m *Machine) convert(s *State, at flow.Ref, x *Val) *Val {
	from := at.Arg(0).Instr()
	switch {
	case at.Instr().Int == 1 && x != Nil:
		if from.Op == summary.Alloc && s.Load(x) == Nil {
			return Nil
		}
		return m.make(Val{Op: Unknown, Ref: at, Int: m.round, X: x, Tags: tagsOf(x)})
	case from.Op != summary.Alloc || at.Instr().Type.Class != summary.Slice:
		return x
	}
	array := s.Load(x)
	// A literal is sliced before its elements are stored.
	if next := at.Frame.At(at.Index + 1); next.Instr().Op == summary.Store && next.Arg(0) == at.Arg(0) {
		array = s.Value(next.Arg(1))
	}
	names, base := array.Parts()
	if base != Nil {
		return m.unknown(at, "", tagsOf(array)|nonNil)
	}
	items := make([]*Val, max(len(names), elementStores(at.Arg(0))))
	for i := range items {
		if items[i] = m.part(array, indexName(int64(i))); items[i].Op == Box && items[i].Type == nil {
			items[i] = Nil
		}
	}
	s.memory.release(x)
	return m.ListOf(items...)
}

func elementStores(array flow.Ref) (count int) {
	for _, use := range array.Frame.Func.Uses(array.Index) {
		if array.Frame.Func.Instrs[use].Op == summary.IndexAddr {
			count++
		}
	}
	return count
}

func (m *Machine) assert(x *Val, to *summary.Type) (value, ok *Val) {
	switch {
	case x == Nil:
		return Nil, Nil
	case x.Op == Err && !to.Abstract():
		if reason := library.Detail(to.Named, library.ErrorType); reason != "" || x.X != nil {
			matches := x.X == nil && x.Name == reason
			return m.term("as", x, nil), boolean(matches)
		}
	case x.Op == Box && !to.Abstract() && !x.Type.Abstract():
		if x.Type.Name == to.Name {
			return x.X, True
		}
		return Nil, Nil
	case x.Op == Box && x.Type.Is(summary.Object) && to.Is(summary.Object):
		return x, True
	}
	ok = m.term("is "+to.Name, x, nil)
	if !to.Abstract() {
		x = x.Unboxed()
	}
	return x, ok
}

func (m *Machine) typeSwitch(at flow.Ref, x *Val) *Val {
	chosen, decided := m.Number(-1), true
	values := []*Val{nil}
	for i, t := range at.Instr().Types {
		value, ok := m.assert(x, at.Frame.Instantiate(t))
		if values = append(values, value); at.Instr().Type.Args[i+1].Abstract() {
			values[i+1] = x
		}
		if decided && chosen.Int < 0 {
			if decided = isConstant(ok); ok == True || x == Nil && t.Class == summary.OtherClass {
				chosen = m.Number(int64(i))
			}
		}
	}
	if values[0] = chosen; !decided {
		values[0] = m.term("type", x, m.text(at.Instr().Type.Name))
	}
	return m.ListOf(append(values, x)...)
}

func (m *Machine) not(v *Val) *Val {
	switch {
	case isConstant(v):
		return boolean(v == Nil)
	case v.Op == Term && v.Name == "!":
		return v.X
	}
	return m.term("!", v, nil)
}

func isNeverZero(v *Val) bool {
	return v.Is(nonNil) || slices.Contains([]Op{Const, Cell, Addr, Box, Func, List, Err}, v.Op)
}

func (m *Machine) equal(x, y *Val) *Val {
	x, y = x.Original(), y.Original()
	if isConstant(x) {
		x, y = y, x
	}
	switch {
	case x == y:
		return True
	case isConstant(x), y == Nil && isNeverZero(x):
		return Nil
	case x.Op == Term && x.Name == reasonOf && y.Op == Const:
		// ReasonForError(err) == metav1.StatusReasonNotFound
		return m.hasReason(x.X, library.StatusReason(y.Name))
	case x.Op == Box && y.Op == Box:
		return m.equal(x.X, y.X)
	case x.Op == With:
		return m.equalStructs(x, y)
	case y.Op == With:
		return m.equalStructs(y, x)
	case x.Op == Err && x.Is(Injected) || y.Op == Err && y.Is(Injected):
		return Nil // an injected error is no sentinel
	}
	// The operands have no order of their own, so reuse the one seen first.
	mirror := Val{Op: Term, Name: "==", X: y, Y: x, Tags: tagsOf(x, y) &^ Shared}
	if mirrored, _, _ := m.values.find(&mirror); mirrored != nil {
		return mirrored
	}
	return m.term("==", x, y)
}

func (m *Machine) equalStructs(x, y *Val) *Val {
	namesX, baseX := x.Parts()
	namesY, baseY := y.Parts()
	result := m.equal(baseX, baseY)
	if result == Nil {
		result = m.term("==", x, y)
	}
	for _, name := range append(namesX, namesY...) {
		switch same := m.equal(m.part(x, name), m.part(y, name)); {
		case same == Nil:
			return Nil
		case result == True:
			result = same
		case same != True && same != result:
			result = m.term("==", x, y)
		}
	}
	return result
}

func (m *Machine) binary(operator string, x, y *Val, operands *summary.Type) *Val {
	switch operator {
	case "==", "!=":
		same := m.equal(x, y)
		if operands.Class == summary.Bool && isConstant(y) {
			if same = x; y == Nil {
				same = m.not(x)
			}
		}
		if operator == "!=" {
			return m.not(same)
		}
		return same
	case ">":
		return m.less(y, x, operands)
	case "<":
		return m.less(x, y, operands)
	case ">=":
		return m.not(m.less(x, y, operands))
	case "<=":
		return m.not(m.less(y, x, operands))
	}
	if isConstant(x) && isConstant(y) {
		switch {
		case operands.Class == summary.String:
			return m.text(x.Name + y.Name)
		case operator == "+":
			return m.Number(x.Int + y.Int)
		case operator == "-":
			return m.Number(x.Int - y.Int)
		case operator == "*":
			return m.Number(x.Int * y.Int)
		}
	}
	return m.term(operator, x, y)
}

func (m *Machine) less(x, y *Val, operands *summary.Type) *Val {
	switch x, y = x.Original(), y.Original(); {
	case x == y:
		return Nil
	case isConstant(x) && isConstant(y) && operands.Class == summary.Number:
		return boolean(x.Int < y.Int)
	case x == Nil && (y.Op == Term && y.Name == "len" || y.Is(nonNil) || operands.Named == library.Duration):
		return m.not(m.equal(y, Nil))
	case y == Nil && (x.Op == Term && x.Name == "len" || x.Is(nonNil)):
		return Nil
	}
	return m.term("<", x, y)
}

func (m *Machine) builtin(s *State, at flow.Ref, args []*Val) *Val {
	switch name := at.Instr().Name; name {
	case "len":
		container := args[0].Original()
		if at.Arg(0).Instr().Type.Class == summary.Map {
			container = s.Load(container)
		}
		items, all := container.Items()
		if all {
			return m.Number(int64(len(items)))
		}
		length := Val{Op: Term, Name: name, X: container, Tags: tagsOf(container) &^ Shared}
		if len(items) > 0 {
			length.Tags |= nonNil
		}
		return m.make(length)
	case "append":
		items, all := args[1].Items()
		if !all {
			known, _ := args[0].Items()
			return m.appended(m.term(name, args[0], args[1]), append(known, items...))
		}
		return m.appended(args[0], items)
	case "delete":
		m.change(s, at, m.element(args[0], args[1]), Nil)
	case "min", "max":
		if !slices.ContainsFunc(args, func(v *Val) bool { return v != args[0] }) {
			return args[0]
		}
	case "recover":
		return Nil
	}
	return m.unknown(at, "", tagsOf(args...)&^Shared)
}
